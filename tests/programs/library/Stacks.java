import static support.Show.*;

import java.lang.StackWalker.Option;
import java.lang.invoke.*;
import java.util.*;
import java.util.function.Supplier;

/** Stack traces and StackWalker, through reflection, lambdas, method handles and initialisers. */
public class Stacks {
    static class Custom extends RuntimeException {
        Custom() { this("custom"); }
        Custom(String message) { super(message); }
    }

    static class Initialiser {
        static final Object TRACE = new Throwable().getStackTrace();
    }

    static class Failing {
        static int value = 1 / Integer.parseInt("0");
    }

    static Object walks() {
        List<Object> results = new ArrayList<>(List.of(new Custom().getStackTrace()));
        results.add(Thread.currentThread().getStackTrace());
        results.add(StackWalker.getInstance().walk(s -> s.map(f -> f + "#" + f.getByteCodeIndex()).toList()));
        results.add(StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES).walk(s -> s.map(f -> f.getMethodName()).toList()));
        StackWalker retaining = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);
        results.add(retaining.getCallerClass());
        results.add(retaining.walk(s -> s.map(f -> f.getDeclaringClass() + f.getDescriptor() + f.getMethodType()).toList()));
        return results.toArray();
    }

    static Object at(int depth, Supplier<Object> action) { return depth == 0 ? action.get() : at(depth - 1, action); }

    static void print(Statement statement) {
        try {
            statement.run();
        } catch (Throwable thrown) {
            thrown.printStackTrace(System.out);
        }
    }

    public static void main(String[] args) throws Throwable {
        show("direct", Stacks::walks);
        show("reflected", () -> Stacks.class.getDeclaredMethod("walks").invoke(null));
        MethodHandle handle = MethodHandles.lookup().findStatic(Stacks.class, "walks", MethodType.methodType(Object.class));
        show("handle", () -> MethodHandles.dropArguments(handle, 0, int.class).invoke(1));
        show("hidden", () -> at(0, () -> StackWalker.getInstance(Option.SHOW_HIDDEN_FRAMES).walk(s -> s.limit(3).toList())));
        show("initialiser", () -> Initialiser.TRACE);
        show("many batches", () -> at(700, () -> StackWalker.getInstance().walk(s -> s.count())));
        show("longest trace", () -> at(2000, () -> new Throwable().getStackTrace().length));
        show("escaped stream", () -> StackWalker.getInstance().walk(s -> s).count());
        show("no caller", () -> StackWalker.getInstance().getCallerClass());
        StackTraceElement[] trace = Optional.of(1).map(x -> new Throwable().getStackTrace()).get();
        for (StackTraceElement e : trace)
            System.out.println(Arrays.asList(e.getClassLoaderName(), e.getModuleName(), e.getModuleVersion(), e.getFileName()));
        print(() -> Failing.value++);
        print(() -> Failing.value++);
        print(() -> Class.forName("no.Such"));
        print(() -> System.arraycopy(args, 0, args, 1, 1));
        print(() -> new Object().wait());
        print(() -> List.of().get(0));
        print(() -> "abc".charAt(5));
        print(() -> Stacks.class.getDeclaredMethod("at", int.class, Supplier.class).invoke(null, 1, null));
        print(() -> {
            try (AutoCloseable resource = () -> { throw new Custom("suppressed"); }) {
                throw new IllegalStateException("outer", new Custom());
            }
        });
    }
}
