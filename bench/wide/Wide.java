import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Makes very many of one thing. */
public class Wide {
    static class Tiny {}

    static final List<Object> kept = new ArrayList<>();

    static void threads(int count) throws InterruptedException {
        CountDownLatch all = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            Thread thread = new Thread(() -> {
                all.countDown();
                try {
                    all.await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            });
            kept.add(thread);
            thread.start();
        }
        for (Object thread : kept) ((Thread) thread).join();
    }

    static void classes(int count) throws Exception {
        byte[] bytes = Wide.class.getResourceAsStream("Wide$Tiny.class").readAllBytes();
        for (int i = 0; i < count; i++)
            kept.add(new ClassLoader() {
                final Class<?> defined = defineClass(null, bytes, 0, bytes.length);
            });
    }

    static void mebibytes(int count) {
        for (int i = 0; i < count; i++) {
            Object[] rows = new Object[4096];
            for (int k = 0; k < rows.length; k++) rows[k] = new long[29];
            kept.add(rows);
        }
    }

    static Object latest;

    /** As a sweep's workload: so many points. */
    public static void run() {
        for (int i = Integer.getInteger("points"); i > 0; i--) latest = new int[1];
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[1]);
        switch (args[0]) {
            case "threads" -> threads(count);
            case "classes" -> classes(count);
            case "mebibytes" -> mebibytes(count);
            default -> {
                for (int i = 0; i < count; i++) kept.add(Integer.toString(i).intern());
            }
        }
        System.gc();
    }
}
