// stress: 1009
import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;
import static support.Show.*;

import java.lang.invoke.*;
import java.util.*;

/** Lookups, every combinator, and call sites. */
public class Handles {
    static final Lookup LOOKUP = lookup();

    interface Named { default String name() { return "interface"; } }
    static class Base implements Named { public String toString() { return "base"; } }

    static class Derived extends Base {
        static final Lookup OWN = lookup();
        static double ratio = 0.5;
        final int fixed;
        long count;

        Derived(int fixed) { this.fixed = fixed; }
        public String toString() { return "derived " + fixed; }
        private String secret() { return "secret"; }
    }

    static class Lazy {
        static { System.out.println("Lazy is initialised"); }
        static int get() { return 1; }
    }

    static String mix(int i, long j, double d, String s) { return i + " " + j + " " + d + " " + s; }
    static int add(int a, int b) { return a + b; }
    static boolean less(int a, int b) { return a < b; }
    static int fail(int code) { throw new IllegalStateException("code " + code); }
    static int recover(IllegalStateException e, int code) { return -code; }
    static int cleanUp(Throwable thrown, int result) {
        System.out.println("finally " + thrown);
        return result + 1;
    }

    static MethodHandle own(String name) throws Exception {
        return LOOKUP.unreflect(Arrays.stream(Handles.class.getDeclaredMethods()).filter(m -> m.getName() == name).findAny().get());
    }

    static void lookups() {
        Derived d = new Derived(3);
        MethodType text = methodType(String.class);
        show("virtual", () -> (String) LOOKUP.findVirtual(Base.class, "toString", text).invokeExact((Base) d));
        show("interface", () -> LOOKUP.findVirtual(Named.class, "name", text).invoke(d));
        show("Object's on an interface", () -> LOOKUP.findVirtual(Named.class, "toString", text).invoke(d));
        show("inherited default", () -> LOOKUP.revealDirect(LOOKUP.findVirtual(Derived.class, "name", text)));
        show("special", () -> Derived.OWN.findSpecial(Base.class, "toString", text, Derived.class).invoke(d));
        show("private", () -> LOOKUP.bind(d, "secret", text).invoke());
        show("constructor", () -> LOOKUP.findConstructor(Derived.class, methodType(void.class, int.class)).invoke(9));
        show("array clone", () -> LOOKUP.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[] {1}));
        attempt("setter", () -> LOOKUP.findSetter(Derived.class, "count", long.class).invoke(d, 7));
        show("getter", () -> LOOKUP.unreflectGetter(Derived.class.getDeclaredField("count")).invoke(d));
        show("static getter", () -> LOOKUP.findStaticGetter(Derived.class, "ratio", double.class).invoke());
        show("final setter", () -> LOOKUP.findSetter(Derived.class, "fixed", int.class));
        show("no method", () -> LOOKUP.findVirtual(Base.class, "missing", text));
        show("no field", () -> LOOKUP.findGetter(Derived.class, "count", int.class));
        show("no constructor", () -> LOOKUP.findConstructor(Derived.class, methodType(void.class)));
        show("not static", () -> LOOKUP.findStatic(Base.class, "toString", text));
        show("not virtual", () -> LOOKUP.findVirtual(Lazy.class, "get", methodType(int.class)));
        show("not accessible", () -> LOOKUP.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        show("not public", () -> publicLookup().findVirtual(Base.class, "toString", text));
        show("null receiver", () -> LOOKUP.findVirtual(Base.class, "toString", text).invoke((Base) null));
        show("wrong receiver", () -> LOOKUP.findVirtual(Named.class, "name", text).invoke("text"));
        show("found, not initialised", () -> LOOKUP.findStatic(Lazy.class, "get", methodType(int.class)));
        show("initialised by the call", () -> LOOKUP.findStatic(Lazy.class, "get", methodType(int.class)).invoke());
        show("caller-sensitive", () -> LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("Handles"));
        show("reflected", () -> LOOKUP.revealDirect(own("add")).reflectAs(java.lang.reflect.Method.class, LOOKUP));
        show("varargs", () -> LOOKUP.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, 2L, "x"));
    }

    static void combinators() throws Exception {
        MethodHandle mix = own("mix"), add = own("add"), less = own("less"), fail = own("fail"), id = identity(int.class);
        MethodHandle increment = insertArguments(add, 0, 1), dropCounter = dropArguments(add, 2, int.class);
        show("wrong type", () -> (int) add.invokeExact(1L, 2));
        show("asType", () -> mix.invoke((byte) 1, 2, 3f, null));
        show("explicit casts", () -> explicitCastArguments(add, methodType(byte.class, double.class, boolean.class)).invoke(200.7, true));
        show("insert", () -> insertArguments(mix, 1, 2L, 3.0).invoke(1, "s"));
        show("permute", () -> permuteArguments(mix, methodType(String.class, String.class, double.class, long.class, int.class), 3, 2, 1, 0).invoke("s", 3, 2, 1));
        show("filter", () -> filterReturnValue(filterArguments(add, 0, increment, increment), increment).invoke(1, 2));
        show("collect", () -> collectArguments(mix, 0, add).invoke(1, 2, 3, 4, "s"));
        show("fold", () -> foldArguments(add, increment).invoke(10));
        show("spread", () -> add.asSpreader(int[].class, 2).invoke(new int[] {4, 5}));
        show("spread too few", () -> add.asSpreader(int[].class, 2).invoke(new int[1]));
        show("collector", () -> identity(long[].class).asCollector(long[].class, 3).invoke(1, 2, 3));
        show("guard", () -> guardWithTest(less, add, dropArguments(fail, 0, int.class)).invoke(2, 1));
        show("catch", () -> catchException(fail, IllegalStateException.class, own("recover")).invoke(4));
        show("finally", () -> tryFinally(increment, own("cleanUp")).invoke(4));
        show("finally after a throw", () -> tryFinally(fail, own("cleanUp")).invoke(4));
        show("throw", () -> throwException(int.class, Error.class).invoke(new Error("thrown")));
        show("counted loop", () -> countedLoop(id, id, dropCounter).invoke(10));
        show("while loop", () -> whileLoop(dropArguments(zero(int.class), 0, int.class), less, dropArguments(increment, 1, int.class)).invoke(6));
        show("iterated loop", () -> iteratedLoop(null, null, add).invoke(List.of(1, 2, 3)));
        show("switch", () -> tableSwitch(fail, id, increment).invoke(1));
        show("arrays", () -> collectArguments(arrayLength(char[].class), 0, arrayConstructor(char[].class)).invoke(5));
        show("array element", () -> arrayElementGetter(float[].class).invoke(new float[1], 1));
        show("constants", () -> List.of(constant(char.class, 'c').invoke(), empty(methodType(double.class)).invoke()));
        show("invokers", () -> List.of(exactInvoker(add.type()).invoke(add, 1, 2), spreadInvoker(add.type(), 0).invoke(add, new Object[] {3, 4})));
        show("many arguments", () -> identity(Object[].class).asCollector(Object[].class, 250).invokeWithArguments(Collections.nCopies(250, 0)));
        show("as an interface", () -> MethodHandleProxies.asInterfaceInstance(java.util.function.IntBinaryOperator.class, add).applyAsInt(5, 6));
    }

    static void callSites() throws Throwable {
        for (CallSite site : List.of(new MutableCallSite(methodType(int.class)), new VolatileCallSite(methodType(int.class)))) {
            MethodHandle invoker = site.dynamicInvoker();
            show("unlinked", () -> (int) invoker.invokeExact());
            int sum = 0;
            for (int i = 0; i < 400; i++) {
                if (i % 100 == 0) site.setTarget(constant(int.class, i));
                sum += (int) invoker.invokeExact();
            }
            System.out.println(sum);
        }
        SwitchPoint point = new SwitchPoint();
        MethodHandle guarded = point.guardWithTest(constant(String.class, "valid"), constant(String.class, "invalid"));
        System.out.println(guarded.invoke());
        SwitchPoint.invalidateAll(new SwitchPoint[] {point});
        System.out.println(guarded.invoke());
    }

    public static void main(String[] args) throws Throwable {
        lookups();
        combinators();
        callSites();
    }
}
