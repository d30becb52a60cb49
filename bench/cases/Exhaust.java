import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Fills one region by itself and checks the message, as a jtreg test must. */
public class Exhaust {
    static List<Object> kept = new ArrayList<>();

    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    static Object take(String region, int serial) {
        switch (region) {
            case "stack": return recurse(0);
            case "heap": return new byte[4096];
            case "intern": return Integer.toString(serial).repeat(8).intern();
            case "direct": return ByteBuffer.allocateDirect(65536);
            default: return Proxy.newProxyInstance(new ClassLoader() {}, new Class<?>[] {Runnable.class}, (p, m, a) -> null);
        }
    }

    public static void main(String[] args) {
        try {
            for (int serial = 0;; serial++) kept.add(take(args[0], serial));
        } catch (StackOverflowError | OutOfMemoryError e) {
            kept = null;
            if (!e.toString().contains(args[1])) throw e;
        }
    }
}
