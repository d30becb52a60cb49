import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Refuses each request of Machinery in turn, all in one VM, and each time in a new class loader. A cache grows once and
 * a leak grows every time, so a batch of points leaks if something has grown after each of several tries of it.
 * Arguments: the folder of Machinery's classes, and N to try every Nth request for heap or stack.
 */
public class LeakSweep {
    static final String[] HOLDINGS = {"bytes of metaspace", "bytes of other metadata", "bytes of C heap",
        "bytes of native memory", "strong roots", "weak roots", "handles", "locks", "bookkeeping scopes", "threads", "stacks"};
    static final String[] REGIONS = {"stack", "heap", "metaspace", null, "direct", "native"};
    static final int BATCH = 200, TRIES = 6;
    static final Map<String, byte[]> classes = new HashMap<>();

    static native void arm(int region, long request);

    /** Whether the request was made, and so refused. */
    static native boolean disarm();

    static native long holding(int kind);

    static class Fresh extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name + ".class");
            if (bytes == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    static void runMachinery() throws ReflectiveOperationException {
        new Fresh().loadClass("Machinery").getMethod("run").invoke(null);
    }

    /** How many of the batch's points there were. */
    static int tryBatch(int region, long first, long stride) throws ReflectiveOperationException {
        for (int i = 0; i < BATCH; i++) {
            arm(region, first + i * stride);
            try {
                runMachinery();
            } catch (Throwable expected) {
                if (!disarm()) throw expected;
            }
            if (!disarm()) return i;
        }
        return BATCH;
    }

    static long[] settle() throws Exception {
        runMachinery(); // it must still work
        for (int i = 0; i < 4; i++) {
            System.gc();
            Thread.sleep(10); // finalizers and cleaners run
        }
        long[] held = new long[HOLDINGS.length];
        for (int kind = 0; kind < held.length; kind++) held[kind] = holding(kind);
        return held;
    }

    static int checkBatch(int region, long first, long stride) throws Exception {
        long[] before = settle();
        int growing = -1;
        for (int tries = 1; ; tries++) {
            int points = tryBatch(region, first, stride);
            long[] after = settle();
            for (int kind = 0; kind < after.length; kind++) // one fall could hide a small leak
                if (after[kind] == before[kind] || after[kind] < before[kind] && tries > 1) growing &= ~(1 << kind);
            int kind = Integer.numberOfTrailingZeros(growing);
            if (kind >= after.length) return points;
            if (tries == TRIES)
                throw new AssertionError(String.format("%s requests %d to %d leak %d %s", REGIONS[region], first,
                        first + (points - 1) * stride, after[kind] - before[kind], HOLDINGS[kind]));
            before = after;
        }
    }

    static void readClasses(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) classes.put(file.getFileName().toString(), Files.readAllBytes(file));
        }
    }

    public static void main(String[] args) throws Exception {
        readClasses(Path.of(args[0]));
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            if (thread.getName().equals("main")) error.printStackTrace();
        });
        for (int i = 0; i < 200; i++) runMachinery(); // no JDK class is then initialised under a fault
        for (int region = 0; region < REGIONS.length; region++) {
            if (REGIONS[region] == null) continue;
            long stride = region < 2 ? Long.parseLong(args[1]) : 1, total = 0;
            for (int points = BATCH; points == BATCH; total += points) points = checkBatch(region, 1 + total * stride, stride);
            if (total == 0) throw new AssertionError("no request for " + REGIONS[region]);
            System.out.println(REGIONS[region] + ": " + total + " points leave nothing behind");
        }
    }
}
