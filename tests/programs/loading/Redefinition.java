import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static support.Show.*;

import java.lang.instrument.*;
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.*;
import java.util.function.Supplier;

/** Instrumentation.redefineClasses. Each class named Old... is given the file of New..., with its names changed. */
public class Redefinition {
    private static String secret() { return "secret"; }

    static class Base {
        protected String inherited() { return "base"; }
    }

    interface OldFace {
        private String hidden() { return "old hidden"; }
        default String greet() { return hidden(); }
    }

    interface NewFace {
        private String hidden() { return "new hidden"; }
        default String greet() { return hidden() + "!"; }
    }

    static class OldBody extends Base implements OldFace {
        static int calls = 5;
        private final String made;
        OldBody() { made = "old constructor"; }
        static int number() { return 1; }
        private String own() { return "old own"; }
        @Override protected String inherited() { return "old"; }
        Supplier<String> lambda() { return () -> made; }
        static int line() { return new Throwable().getStackTrace()[0].getLineNumber(); }
        static int walkedLine() { return StackWalker.getInstance().walk(frames -> frames.findFirst()).get().getLineNumber(); }
        static Object handles() { return "nothing"; }
    }

    static class NewBody extends Base implements OldFace {
        static int calls = 6;
        private final String made;
        static Object handles() {
            try {
                return (new int[0])[calls];
            } catch (IndexOutOfBoundsException | ArithmeticException caught) {
                return caught.getClass();
            } finally {
                calls += 1 / Math.abs(calls);
            }
        }
        @Override protected String inherited() { return super.inherited() + " " + own() + " " + secret() + " " + calls; }
        private String own() { return "new own"; }
        static int number() { return 100; }
        NewBody() { made = "new constructor"; }
        Supplier<String> lambda() { return () -> "captured " + made; }
        static int line() { return new Throwable().getStackTrace()[0].getLineNumber(); }
        static int walkedLine() { return StackWalker.getInstance().walk(frames -> frames.findFirst()).get().getLineNumber(); }
    }

    static class OldFailure extends Exception {
        OldFailure() { super("old"); }
    }

    static class NewFailure extends Exception {
        NewFailure() { super("new"); }
    }

    /** Is redefined in the middle of `run`, and again while an instruction of `link` is being linked. */
    static class OldRunner {
        private static String name() { return "old name"; }
        static String run(boolean first) throws Exception {
            if (!first) return "old run";
            swap(OldRunner.class, "New");
            try {
                throw new IllegalStateException(new StringBuilder("the old frame, ").append(name()).append(", ") + run(false));
            } catch (IllegalStateException caught) {
                return caught.getMessage() + ", in " + caught.getStackTrace()[0].getMethodName();
            }
        }
        static String link() { return "never called"; }
    }

    static class NewRunner {
        static String link() { return Meddler.words() + " and " + name() + " in " + List.of(2.5, 7L); }
        static String run(boolean first) { return "new run"; }
        private static String name() { return "new name"; }
    }

    static class Meddler {
        static { attempt("while linking", () -> swap(OldRunner.class, "Old")); }
        static String words() { return "linked"; }
    }

    static class OldLate {
        static String value = String.valueOf("old initialiser");
    }

    static class NewLate {
        static String value = String.valueOf("new initialiser");
    }

    static void swap(Class<?> old, String age) throws Exception {
        String name = old.getName().replace("Old", age);
        String file = new String(old.getResourceAsStream(name + ".class").readAllBytes(), ISO_8859_1);
        Agent.vm.redefineClasses(new ClassDefinition(old, file.replace("$New", "$Old").getBytes(ISO_8859_1)));
    }

    static int hotSum() {
        int sum = 0;
        for (int i = 0; i < 5000; i++) sum += OldBody.number();
        return sum;
    }

    static void bodies() throws Throwable {
        OldBody early = new OldBody();
        Supplier<String> lambda = early.lambda();
        Method reflected = OldBody.class.getDeclaredMethod("number");
        MethodHandle handle = MethodHandles.lookup().unreflect(reflected);
        for (String age : List.of("Old", "New", "New", "Old")) {
            for (Class<?> each : List.of(OldBody.class, OldFace.class, OldFailure.class)) swap(each, age);
            show(age, () -> List.of(hotSum(), reflected.invoke(null), (int) handle.invokeExact(), early.made, new OldBody().made));
            show(age, () -> List.of(early.inherited(), early.greet(), lambda.get(), early.lambda().get(), OldBody.handles()));
            show(age, () -> List.of(OldBody.line(), OldBody.walkedLine(), new OldFailure(), new OldFailure().getStackTrace()[0]));
        }
        show("running", () -> OldRunner.run(true));
        show("linking", OldRunner::link);
        swap(OldLate.class, "New");
        show("not yet initialised", () -> OldLate.value);
    }

    static final String ORIGINAL = "class A implements java/io/Serializable; field x I; field y J; "
            + "method f ()I static : iconst_1 | ireturn; method g ()V : return";

    static byte[] assemble(String source) { return Assembler.assemble(List.of(source.split("; "))); }

    static Class<?> define(String source) throws Exception {
        return Scenarios.quietLoaderOf(List.of(source.split("; "))).loadClass("A");
    }

    static void change(String original, String from, String to) throws Exception {
        Class<?> klass = define(original), other = define(original);
        byte[] harmless = assemble(original.replace("iconst_1", "iconst_2")), file = assemble(original.replace(from, to));
        attempt(to, () -> Agent.vm.redefineClasses(new ClassDefinition(other, harmless), new ClassDefinition(klass, file)));
        show("  then", () -> List.of(klass.getMethod("f").invoke(null), other.getMethod("f").invoke(null)));
    }

    static void refusals() throws Exception {
        String[][] changes = {{"iconst_1", "iconst_3"}, {"iconst_1", "aconst_null"}, {"class A", "class B"}, {"class A", "class A v62"},
                {"class A", "class A final"}, {"class A", "class A extends java/lang/Thread"}, {"io/Serializable", "lang/Cloneable"},
                {"class A", "class A host B"}, {"class A", "class A members B"}, {"class A", "class A permits B"},
                {"x I", "x F"}, {"x I", "x I volatile"}, {"x I; field y J", "y J; field x I"}, {"y J", "y J; field z J"},
                {"g ()V", "g ()V synchronized"}, {"g ()V : return", "g ()V : return; method h ()V private : return"},
                {"; method g ()V : return", ""}, {"field y J", "field x I"}};
        for (String[] each : changes) change(ORIGINAL, each[0], each[1]);
        String forLibverify = ORIGINAL.replace("class A", "class A v49");
        change(forLibverify, "iconst_1", "jsr s | iconst_4 | ireturn | at s | astore 0 | ret 0");
        change(forLibverify, "iconst_1", "fconst_0");
        Runnable lambda = () -> {};
        for (Class<?> each : List.of(int.class, int[].class, lambda.getClass(), String.class, Object.class))
            show("modifiable", () -> Agent.vm.isModifiableClass(each));
        attempt("an array", () -> Agent.vm.redefineClasses(new ClassDefinition(int[].class, assemble(ORIGINAL))));
    }

    static WeakReference<Object> redefinedAndDropped() throws Exception {
        Class<?> klass = define(ORIGINAL);
        for (String constant : List.of("iconst_2", "iconst_3", "iconst_4")) {
            klass.getMethod("f").invoke(null);
            Agent.vm.redefineClasses(new ClassDefinition(klass, assemble(ORIGINAL.replace("iconst_1", constant))));
        }
        return new WeakReference<>(klass.getClassLoader());
    }

    public static void main(String[] args) throws Throwable {
        Agent.load();
        bodies();
        refusals();
        WeakReference<Object> loader = redefinedAndDropped();
        System.gc();
        show("unloaded", () -> loader.refersTo(null));
    }
}
