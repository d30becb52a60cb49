import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;

/** Defines copies of one tiny class, each under a name of its own. */
class Definer extends ClassLoader {
    private static final String NAME = "Tiny0000000";
    private static final byte[] TEMPLATE = read();
    private static final int DIGITS_END =
            new String(TEMPLATE, StandardCharsets.ISO_8859_1).indexOf(NAME) + NAME.length();

    private static byte[] read() {
        try (var in = Definer.class.getResourceAsStream(NAME + ".class")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Class<?> define(int number) {
        byte[] bytes = TEMPLATE.clone();
        for (int i = DIGITS_END - 1; number > 0; number /= 10) bytes[i--] = (byte) ('0' + number % 10);
        return defineClass(null, bytes, 0, bytes.length);
    }

    static Class<?> defineHidden() throws IllegalAccessException {
        return MethodHandles.lookup().defineHiddenClass(TEMPLATE, false).lookupClass();
    }
}

class Tiny0000000 {}
