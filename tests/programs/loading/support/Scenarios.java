import java.lang.reflect.InvocationTargetException;
import java.util.*;

/**
 * Runs small sets of assembled classes, and prints which are loaded when, what they say and what they throw.
 *
 * <p>"== TITLE" starts a scenario, and an indented line continues the one before it. "run : CODE" is the static method
 * Main.run, which is called twice, since a failure must repeat. Classes belong to the loader "one", or to "two" if they
 * have that flag; a loader that lacks a class asks the other.
 */
public final class Scenarios {
    private static final class Loader extends ClassLoader {
        final Map<String, byte[]> files = new HashMap<>();
        Loader other;
        boolean isQuiet;

        Loader(String name) {
            super(name, Scenarios.class.getClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] file = files.get(name);
            if (file == null && other.files.containsKey(name)) return other.loadClass(name);
            if (!isQuiet) show(getName() + " looks for " + name);
            if (file == null) throw new ClassNotFoundException(name);
            return defineClass(name, file, 0, file.length);
        }
    }

    public static void show(Object value) {
        System.out.println("  " + withoutAddresses(String.valueOf(value)));
    }

    public static void show(int value) {
        show((Object) value);
    }

    static String withoutAddresses(String text) {
        return text.replaceAll("@(0x)?[0-9a-f]{5,}|0x[0-9a-f]{8,}", "@");
    }

    static void showFailure(Throwable failure) {
        for (String prefix = "threw "; failure != null; failure = failure.getCause(), prefix = "  from ")
            show(prefix + failure);
    }

    static void run(String script) throws ReflectiveOperationException {
        for (String scenario : script.replaceAll("\n +", " ").split("(?m)^== ")) {
            List<String> lines = scenario.lines().filter(line -> !line.isBlank()).toList();
            if (lines.isEmpty()) continue;
            System.out.println(lines.get(0));
            ClassLoader loader = loaderOf(lines.subList(1, lines.size()));
            for (int round = 0; round < 2; round++) runMain(loader);
        }
    }

    static ClassLoader loaderOf(List<String> lines) {
        List<List<String>> classes = new ArrayList<>();
        for (String line : lines) {
            boolean isRun = line.startsWith("run : ");
            if (isRun && (classes.isEmpty() || !last(classes).get(0).startsWith("class Main")))
                classes.add(new ArrayList<>(List.of("class Main")));
            if (line.startsWith("class ")) classes.add(new ArrayList<>());
            last(classes).add(isRun ? "method run ()V static" + line.substring(3) : line);
        }
        Loader one = new Loader("one"), two = new Loader("two");
        one.other = two;
        two.other = one;
        for (List<String> source : classes) {
            List<String> header = List.of(source.get(0).split(" "));
            String name = header.contains("as") ? header.get(header.indexOf("as") + 1) : header.get(1);
            (header.contains("two") ? two : one).files.put(name.replace('/', '.'), Assembler.assemble(source));
        }
        return one;
    }

    /** One that does not say what it looks for. */
    static ClassLoader quietLoaderOf(List<String> lines) {
        Loader loader = (Loader) loaderOf(lines);
        loader.isQuiet = true;
        return loader;
    }

    static ClassLoader otherLoader(ClassLoader loader) {
        return ((Loader) loader).other;
    }

    private static void runMain(ClassLoader loader) throws ReflectiveOperationException {
        try {
            Class.forName("Main", true, loader).getDeclaredMethod("run").invoke(null);
            show("returned");
        } catch (InvocationTargetException e) {
            showFailure(e.getCause());
        } catch (LinkageError e) {
            show("did not start");
            showFailure(e);
        }
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }
}
