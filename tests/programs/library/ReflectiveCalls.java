import static support.Show.*;

import java.lang.reflect.*;
import java.util.*;

/** Method.invoke, Constructor.newInstance, fields, arrays and proxies, before and after accessor classes are spun. */
public class ReflectiveCalls {
    interface Greeter {
        default String greet() { return "default"; }
        static String kind() { return "static"; }
    }

    static abstract class Base implements Greeter {
        Base() {}
        String name() { return "base"; }
        private String secret() { return "base secret"; }
    }

    static class Derived extends Base {
        static long counter = 5;
        static final String FIXED = new String("fixed");
        final int size = Integer.parseInt("3");
        byte b;
        char c = 'x';
        float f;
        Number number;

        Derived() {}
        Derived(int fail) { throw new IllegalStateException("constructor " + fail); }
        String name() { return "derived"; }
        String secret() { return "derived secret"; }
        static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String o) {
            return "" + z + b + c + s + i + j + f + d + o;
        }
        static void fail() throws Exception { throw new Exception("checked"); }
    }

    static class Broken {
        static int value = Integer.parseInt("x");
        static void touch() {}
    }

    record Point(int x) {}

    static boolean z(boolean v) { return v; }
    static byte b(byte v) { return v; }
    static char c(char v) { return v; }
    static short s(short v) { return v; }
    static int i(int v) { return v; }
    static long j(long v) { return v; }
    static float f(float v) { return v; }
    static double d(double v) { return v; }

    static final Class<?>[] PRIMITIVES = {boolean.class, byte.class, char.class, short.class, int.class, long.class,
        float.class, double.class};
    static final Object[] VALUES = {true, (byte) -2, 'c', (short) -300, -70000, (1L << 53) + 1, 1.1f, -2.2, "text", null};

    static void calls() throws Exception {
        for (Class<?> type : PRIMITIVES)
            for (Object value : VALUES)
                show(type + " given " + value, () ->
                        ReflectiveCalls.class.getDeclaredMethod(type.descriptorString().toLowerCase(), type).invoke(null, value));
        Method name = Base.class.getDeclaredMethod("name");
        show("virtual", () -> name.invoke(new Derived()));
        show("null receiver", () -> name.invoke(null));
        show("wrong receiver", () -> name.invoke("x"));
        show("too many", () -> name.invoke(new Derived(), 1));
        show("private", () -> Base.class.getDeclaredMethod("secret").invoke(new Derived()));
        show("default", () -> Greeter.class.getMethod("greet").invoke(new Derived()));
        show("static", () -> Greeter.class.getMethod("kind").invoke("ignored"));
        show("on an array", () -> Object.class.getMethod("getClass").invoke(new int[0]));
        show("throws", () -> Derived.class.getDeclaredMethod("fail").invoke(null));
        show("initialiser", () -> Broken.class.getDeclaredMethod("touch").invoke(null));
        show("initialiser again", () -> Broken.class.getDeclaredField("value").get(null));
        show("abstract", () -> Base.class.getDeclaredConstructor().newInstance());
        show("constructor throws", () -> Derived.class.getDeclaredConstructor(int.class).newInstance('a'));
        show("polymorphic", () -> java.lang.invoke.MethodHandle.class.getMethod("invoke", Object[].class)
                .invoke(java.lang.invoke.MethodHandles.zero(int.class), (Object) new Object[0]));
        attempt("closed module", () -> String.class.getDeclaredField("value").setAccessible(true));
        show("inaccessible", () -> Runtime.class.getDeclaredConstructor().newInstance());
        Method all = Arrays.stream(Derived.class.getDeclaredMethods()).filter(m -> m.getName() == "all").findAny().get();
        Constructor<Derived> make = Derived.class.getDeclaredConstructor();
        for (int round = 0; round < 20; round++) {
            System.out.println(all.invoke(null, Arrays.copyOf(VALUES, 9)) + " " + name.invoke(make.newInstance()));
            show("caller-sensitive", () -> Class.class.getMethod("forName", String.class).invoke(null, "ReflectiveCalls"));
        }
    }

    static void fields() throws Exception {
        Derived target = new Derived();
        for (String name : List.of("counter", "FIXED", "size", "b", "c", "f", "number")) {
            Field field = Derived.class.getDeclaredField(name);
            field.setAccessible(true);
            for (Object value : VALUES)
                show(name + " = " + value, () -> {
                    field.set(target, value);
                    return field.get(target);
                });
        }
        Field x = Point.class.getDeclaredField("x");
        x.setAccessible(true);
        attempt("record field", () -> x.setInt(new Point(1), 2));
    }

    static void arrays() {
        for (Class<?> type : new Class<?>[] {boolean.class, byte.class, char.class, long.class, float.class, Number.class}) {
            Object array = Array.newInstance(type, 2);
            for (Object value : VALUES)
                show(type + "[1] = " + value, () -> {
                    Array.set(array, 1, value);
                    return Array.get(array, 1);
                });
            attempt("setByte", () -> Array.setByte(array, 0, (byte) -1));
            attempt("setChar", () -> Array.setChar(array, 0, '\uffff'));
            show("getInt", () -> Array.getInt(array, 0));
            show("getDouble", () -> Array.getDouble(array, 0));
            show("getBoolean", () -> Array.getBoolean(array, 1));
            show("past the end", () -> Array.get(array, 2));
            attempt("before the start", () -> Array.set(array, -1, "text"));
        }
        show("no array", () -> Array.getLength("x"));
        show("null array", () -> Array.getLength(null));
        show("void", () -> Array.newInstance(void.class, 1));
        show("null type", () -> Array.newInstance(null, 1));
        show("negative", () -> Array.newInstance(int.class, -4));
        show("nested", () -> Array.newInstance(String[].class, 2, 1, 0));
        show("nested negative", () -> Array.newInstance(int.class, 0, -1));
        show("no dimensions", () -> Array.newInstance(int.class, new int[0]));
        show("too deep", () -> Array.newInstance(int[].class, new int[255]));
    }

    static void proxies() {
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "greet" -> InvocationHandler.invokeDefault(proxy, method) + " through a proxy";
            case "compareTo" -> arguments[0];
            default -> throw new Exception(method.getName());
        };
        Object proxy = Proxy.newProxyInstance(ReflectiveCalls.class.getClassLoader(),
                new Class<?>[] {Greeter.class, Comparable.class, Runnable.class}, handler);
        @SuppressWarnings("unchecked") Comparable<Object> comparable = (Comparable<Object>) proxy;
        show("default", () -> ((Greeter) proxy).greet());
        show("unboxed", () -> comparable.compareTo(7));
        show("wrong result", () -> comparable.compareTo("x"));
        attempt("undeclared", ((Runnable) proxy)::run);
        show("module", () -> Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, handler).getClass().getModule());
    }

    public static void main(String[] args) throws Exception {
        calls();
        fields();
        arrays();
        proxies();
    }
}
