// flags: -Xint
import java.io.RandomAccessFile;
import java.nio.*;
import java.nio.channels.FileChannel;

/** Touching the part of a mapping that its file has lost is an error that the program survives. */
public class TruncatedMapping {
    static final int SIZE = 100_000;

    static void touch(String label, Runnable access) throws Exception {
        try {
            access.run();
            for (int i = 0; i < 3; i++) Thread.sleep(1); // the error may come late
            System.out.println(label + " succeeded");
        } catch (InternalError e) {
            System.out.println(label + " failed: " + e.getMessage().contains("unsafe memory access"));
        }
    }

    public static void main(String[] args) throws Exception {
        try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
            MappedByteBuffer buffer = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
            for (int length : new int[] {0, 0, SIZE}) {
                file.setLength(length);
                touch("read", () -> buffer.getLong(8188));
                touch("write", () -> buffer.put(5000, (byte) 7));
                touch("copy", () -> buffer.get(0, new byte[SIZE]));
            }
            file.seek(5000);
            System.out.println("the mapping still writes to the file: " + file.read());
        }
    }
}
