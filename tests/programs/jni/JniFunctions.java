import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.Callable;

/** Calls each family of JNI functions from a library, and prints what came of it. */
public class JniFunctions {
    static class Base {
        boolean z;
        byte b;
        char c;
        short s;
        int i;
        long j;
        float f;
        double d;
        Object l;
        static long counter;
        static String label;

        Base() {}

        Base(int i, double d) {
            if (i < 0) throw new IllegalArgumentException("negative");
            this.i = i;
            this.d = d;
        }

        String name() { return "base"; }

        static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l) {
            return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + l;
        }

        byte asByte() { return b; }
        char asChar() { return c; }
        float asFloat() { return f; }
        static double half(long n) { return n / 2.0; }
    }

    static class Derived extends Base implements Runnable {
        @Override String name() { return "derived"; }
        @Override public void run() { throw new IllegalStateException("from Java"); }
    }

    static class Lazy {
        static { System.out.println("Lazy is initialised"); }
    }

    static class Defined {
        @Override public String toString() { return "defined by " + getClass().getClassLoader().getName(); }
    }

    static native String loadedBy();
    static native void fill(Base target);
    static native String calls(Base receiver);
    static native Object construct(Class<?> type, int argument);
    static native int survivorsOfDeletion();
    static native String strings(String text);
    static native String arrays(int[] numbers, Object[] objects);
    static native long critical(int[] from, long[] to);
    static native void misuse(int which, Object argument);
    static native String whilePending(Runnable thrower);
    static native String references(Object object);
    static native void keepWeakly(Object object);
    static native Object keptWeakly();
    static native Object reflect(Object member);
    static native String classes();
    static native Class<?> define(ClassLoader loader, byte[] bytes);
    static native ByteBuffer wrap(ByteBuffer direct);
    static native void locked(Object lock, Runnable action);
    static native int registered(int n);
    static native void unregister();
    static native int overloaded(int n);
    static native int overloaded(String[] texts);
    static native int under_scor\u00e9();
    static native void missing(int[] numbers, String text);
    native String many(int a, double b, long c, float d, byte e, double f, short g, float h, char i, double j,
                       boolean k, double l, Object m, double n, int o, double p, float q);

    static void show(String what, Callable<Object> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Throwable thrown) {
            System.out.println(what + " threw " + thrown);
        }
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("JniFunctions");
        show("JNI_OnLoad", JniFunctions::loadedBy);
        Derived object = new Derived();
        fill(object);
        System.out.println(Base.all(object.z, object.b, object.c, object.s, object.i, object.j, object.f, object.d,
                                    object.l) + " " + Base.counter + " " + Base.label);
        show("calls", () -> calls(object));
        show("construct", () -> ((Base) construct(Base.class, 7)).i);
        show("construct", () -> construct(Base.class, -1));
        show("many", () -> new JniFunctions().many(1, 2, 3, 4, (byte) -5, 6, (short) -7, 8, '\uffff', 10, true, 12,
                                                   "m", 14, 15, 16, 17));
        show("deletion", () -> survivorsOfDeletion());
        show("strings", () -> strings("a\0\u00e9\u20ac\ud83d\ude00"));
        for (String text : new String[] {"only plain text", "plain and \0", "plain \u00e9 and more", "plain and \u00e9"})
            show("strings", () -> strings(text));

        int[] numbers = {1, 2, 3, 4};
        Object[] objects = {"x", "y"};
        show("arrays", () -> arrays(numbers, objects) + Arrays.toString(numbers) + Arrays.deepToString(objects));
        long[] squares = new long[4];
        show("critical", () -> critical(numbers, squares) + Arrays.toString(squares));

        Object[] arguments = {numbers, numbers, new String[1][], objects, "text", object, null, null, null, null,
                              Runnable.class, null, null, null, null};
        for (int i = 0; i < arguments.length; i++) {
            int which = i;
            show("misuse " + i, () -> {
                misuse(which, arguments[which]);
                return "nothing thrown";
            });
        }
        show("pending", () -> whilePending(object));
        show("references", () -> references(object));

        Object weak = new Object();
        keepWeakly(weak);
        System.gc();
        System.out.println("weak and reachable: " + (keptWeakly() == weak));
        WeakReference<Object> witness = new WeakReference<>(weak);
        weak = null;
        System.gc();
        System.out.println("weak and unreachable: " + keptWeakly() + " " + witness.get());

        Method method = Base.class.getDeclaredMethod("half", long.class);
        Field field = Base.class.getDeclaredField("label");
        show("reflect", () -> reflect(method).equals(method) + " " + reflect(field).equals(field));
        show("reflect", () -> reflect(Base.class.getDeclaredConstructor()));
        show("classes", JniFunctions::classes);
        byte[] bytes = JniFunctions.class.getResourceAsStream("JniFunctions$Defined.class").readAllBytes();
        ClassLoader loader = new ClassLoader("own", null) {};
        show("define", () -> define(loader, bytes).getClassLoader().getName());
        show("define again", () -> {
            try {
                return define(loader, bytes);
            } catch (LinkageError error) {
                return error.getClass();
            }
        });

        ByteBuffer direct = ByteBuffer.allocateDirect(16);
        wrap(direct).put(0, (byte) 42);
        show("buffers", () -> direct.get(4) + " " + wrap(direct).capacity() + " " + wrap(ByteBuffer.allocate(8)));
        locked(object, () -> System.out.println("locked: " + Thread.holdsLock(object)));
        System.out.println("unlocked: " + Thread.holdsLock(object));

        show("names", () -> overloaded(1) + " " + overloaded(new String[5]) + " " + under_scor\u00e9());
        show("missing", () -> {
            missing(null, null);
            return null;
        });
        show("registered", () -> registered(20));
        unregister();
        show("unregistered", () -> registered(20));
    }
}
