import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.ArrayList;
import sun.misc.Unsafe;

/** Exhausts one region 1,000 times, and prints by how many KiB the process grew after the first 100. */
public class Recovery {
    static Unsafe unsafe;

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (Unsafe) field.get(null);
        long settled = residentKibibytes();
        for (int round = 0; round < 1000; round++) {
            if (round == 100) settled = residentKibibytes();
            try {
                exhaust(args[0]);
            } catch (OutOfMemoryError | StackOverflowError error) {
                if (!error.toString().contains(args[1])) throw error;
            }
        }
        System.out.println(residentKibibytes() - settled);
    }

    static long residentKibibytes() throws Exception {
        return Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ")[1]) * 4;
    }

    static void exhaust(String region) {
        var kept = new ArrayList<Object>();
        while (true) {
            switch (region) {
                case "stack" -> exhaust(region);
                case "heap" -> kept.add(new byte[30_000]);
                case "classes" -> kept.add(new Definer().define(0));
                case "intern" -> kept.add(Integer.toString(kept.size()).concat("x".repeat(100_000)).intern());
                case "direct" -> kept.add(ByteBuffer.allocateDirect(100_000));
                case "native" -> unsafe.allocateMemory(1L << 50);
                case "threads" -> new Thread(null, null, "huge", 1L << 50).start();
                default -> throw new IllegalArgumentException(region);
            }
        }
    }
}
