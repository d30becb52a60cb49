// stress: 5003
import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;
import static support.Show.show;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.IntSupplier;

/** Each kind of method handle runs until its forms are machine code, and then meets what they leave to the interpreter. */
public class HotHandles {
    static final int TURNS = 1000;

    static class Base implements IntSupplier {
        long total;

        public int getAsInt() { return 1; }
        int scaled(int factor) { return 100 / factor; }
        private double add(float small, long large) { return (total += large) + small; }
    }

    static class Derived extends Base {
        public int getAsInt() { return 2; }
        int scaled(int factor) { return -factor; }
    }

    static class Late {
        static { System.out.println("Late is initialised"); }
        static int value() { return 7; }
    }

    static String many(byte b, double d, Object o, long j, char c, float f, boolean z, short s, int[] array) {
        return "" + b + d + o + j + c + f + z + s + array.length;
    }

    static MethodHandle deeper;

    static int descend(int depth) throws Throwable { return (int) deeper.invokeExact(depth + 1); }

    static Object call(MethodHandle handle, Object[] arguments) throws Throwable { return handle.invokeExact(arguments); }

    /** The first arguments are the usual ones. */
    static void run(String label, MethodHandle handle, Object[]... argumentLists) throws Throwable {
        MethodHandle spread = handle.asType(handle.type().generic()).asSpreader(Object[].class, handle.type().parameterCount());
        int hash = 0;
        for (int i = 0; i < TURNS; i++) hash = 31 * hash + String.valueOf(call(spread, argumentLists[0])).hashCode();
        System.out.println(label + " " + hash);
        for (Object[] arguments : argumentLists) show("  then", () -> call(spread, arguments));
    }

    static Object[] with(Object... arguments) { return arguments; }

    static void directHandles(Lookup lookup) throws Throwable {
        Base base = new Base(), derived = new Derived();
        MethodHandle scaled = lookup.findVirtual(Base.class, "scaled", methodType(int.class, int.class));
        run("virtual", scaled, with(base, 3), with(derived, 3), with(base, 0), with(null, 1), with("text", 1));
        run("interface", lookup.findVirtual(IntSupplier.class, "getAsInt", methodType(int.class)),
                with(base), with(derived), with((IntSupplier) () -> 3), with((Object) null));
        run("private", lookup.findVirtual(Base.class, "add", methodType(double.class, float.class, long.class)),
                with(base, 0.5f, 1L << 40), with(null, 0f, 0L));
        run("super", privateLookupIn(Derived.class, lookup).findSpecial(Base.class, "scaled", methodType(int.class, int.class), Derived.class),
                with(derived, 3), with(derived, 0), with(null, 1));
        run("constructor", lookup.findConstructor(StringBuilder.class, methodType(void.class, String.class)), with("a"), with((Object) null));
        run("intrinsic", lookup.findVirtual(String.class, "charAt", methodType(char.class, int.class)), with("ab", 1), with("ab", 2));
        run("native", lookup.findStatic(StrictMath.class, "atan2", methodType(double.class, double.class, double.class)), with(1.0, 2.0));
        run("many", lookup.findStatic(HotHandles.class, "many", methodType(String.class, byte.class, double.class, Object.class,
                long.class, char.class, float.class, boolean.class, short.class, int[].class)),
                with((byte) -1, 2.5, "o", -4L, 'c', 6.5f, true, (short) -8, new int[9]),
                with((byte) 1, 0.0, null, 0L, 'c', 0f, false, (short) 0, null));
        run("invoker", exactInvoker(scaled.type()), with(scaled, base, 5), with(identity(int.class), base, 5), with(null, base, 5));
    }

    static void changingTargets(Lookup lookup) throws Throwable {
        MethodHandle late = lookup.findStatic(Late.class, "value", methodType(int.class)), one = constant(int.class, 1);
        run("guard", guardWithTest(identity(boolean.class), dropArguments(one, 0, boolean.class), dropArguments(late, 0, boolean.class)),
                with(true), with(false));
        MutableCallSite site = new MutableCallSite(one);
        MethodHandle invoker = site.dynamicInvoker();
        run("first target", invoker, with());
        site.setTarget(late);
        run("second target", invoker, with());
    }

    public static void main(String[] args) throws Throwable {
        Lookup lookup = lookup();
        directHandles(lookup);
        changingTargets(lookup);
        deeper = lookup.findStatic(HotHandles.class, "descend", methodType(int.class, int.class));
        for (int i = 0; i < 3; i++) show("endless", () -> descend(0));
    }
}
