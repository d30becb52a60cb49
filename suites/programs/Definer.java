import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** A class loader that defines as many small classes as it is asked to, by renaming one class file. */
public class Definer extends ClassLoader {
    public static class Plugin000000 {
        public static int answer() {
            return 42;
        }
    }

    private static final byte[] TEMPLATE = read("Definer$Plugin000000.class");
    private static final int MORE_THAN_ANY_LIMIT = 100_000;
    private static final int DIGITS = 6;
    private static final String NAME = "\0\24Definer$Plugin000000"; // as the constant pool has it, after its length
    private static final int NAME_END = new String(TEMPLATE, StandardCharsets.ISO_8859_1).indexOf(NAME) + NAME.length();

    private int defined;

    private static byte[] read(String resource) {
        try (InputStream in = Definer.class.getResourceAsStream(resource)) {
            byte[] bytes = new byte[in.available()];
            new DataInputStream(in).readFully(bytes);
            return bytes;
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static byte[] classFile(int serial) {
        byte[] bytes = TEMPLATE.clone();
        for (int i = 1; i <= DIGITS; i++, serial /= 10) bytes[NAME_END - i] = (byte) ('0' + serial % 10);
        return bytes;
    }

    Class<?> define() {
        if (defined == MORE_THAN_ANY_LIMIT) throw new AssertionError("the JVM has ignored its limit");
        Class<?> result = defineClass(null, classFile(defined), 0, TEMPLATE.length);
        defined++;
        return result;
    }

    /** Defines classes until the JVM refuses one, and returns how many it took. */
    int fill() {
        try {
            for (; ; ) define();
        } catch (OutOfMemoryError expected) {
            return defined;
        }
    }
}
