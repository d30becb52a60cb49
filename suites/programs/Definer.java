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
    private static final String DIGITS = "000000";
    private static final int DIGITS_AT =
            new String(TEMPLATE, StandardCharsets.ISO_8859_1).indexOf("Definer$Plugin") + "Definer$Plugin".length();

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

    static byte[] classFile(int serial) {
        byte[] bytes = TEMPLATE.clone();
        for (int i = DIGITS.length() - 1; i >= 0; i--, serial /= 10) bytes[DIGITS_AT + i] = (byte) ('0' + serial % 10);
        return bytes;
    }

    Class<?> define() {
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
