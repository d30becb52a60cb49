// flags: -Xmx32m -Xss200k -Xint
// stress: 5003
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Tries each kind of work with no stack left, then with one frame more, and so on until it succeeds. */
public class Overflows {
    static byte[] freshBytes;
    static boolean overflowed;

    public static class Fresh implements Supplier<Object> {
        static final Object VALUE = nest(20);

        static Object nest(int depth) {
            return depth == 0 ? "initialised" : nest(depth - 1);
        }

        public Object get() {
            return VALUE;
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define() {
            return defineClass(null, freshBytes, 0, freshBytes.length);
        }
    }

    static native int throughC(int depth);

    static int fromC(int depth) {
        return depth == 0 ? 0 : 1 + throughC(depth - 1);
    }

    public static String target(String text) {
        return text.concat("!");
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("Overflows");
        freshBytes = Overflows.class.getResourceAsStream("Overflows$Fresh.class").readAllBytes();
        Method method = Overflows.class.getMethod("target", String.class);
        MethodHandle handle = MethodHandles.lookup().unreflect(method);
        Object monitor = new Object();
        var work = new LinkedHashMap<String, Callable<Object>>();
        work.put("loading", () -> ((Supplier<?>) new Loader().define().getConstructor().newInstance()).get());
        work.put("reflection", () -> method.invoke(null, "reflected"));
        work.put("handle", () -> MethodHandleProxies.asInterfaceInstance(Callable.class, handle.bindTo("handled")).call());
        work.put("jni", () -> throughC(5));
        work.put("monitor", () -> {
            synchronized (monitor) {
                return Fresh.nest(10);
            }
        });
        work.put("handler", () -> {
            try {
                return monitor.toString().charAt(-1);
            } catch (IndexOutOfBoundsException thrown) {
                return thrown.getStackTrace().length > 0;
            }
        });
        work.put("collection", () -> {
            Fresh.nest(3);
            System.gc();
            return Fresh.VALUE;
        });
        for (var each : work.entrySet()) {
            for (int i = 0; i < 20; i++) each.getValue().call(); // so that no initialiser of the JDK's is ruined
            overflowed = false;
            Object result = atTheLimit(each.getValue());
            System.out.println(each.getKey() + ": " + result + " " + overflowed + " " + Thread.holdsLock(monitor));
        }
        try {
            throughC(Integer.MAX_VALUE);
        } catch (StackOverflowError expected) {
            System.out.println("endless round trips overflow");
        }
    }

    static Object atTheLimit(Callable<Object> work) throws Exception {
        try {
            return atTheLimit(work);
        } catch (StackOverflowError | InvocationTargetException deeper) {
            if (deeper instanceof InvocationTargetException && !(deeper.getCause() instanceof StackOverflowError))
                throw new AssertionError(deeper);
            overflowed = true;
            return work.call();
        }
    }
}
