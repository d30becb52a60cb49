import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;

/** A workload that is mostly the VM's own work, done for the first time. Whatever fails, the VM must stay whole. */
public class Machinery {
    static final byte[] PLUGIN = read("Machinery$Plugin.class");

    @Deprecated
    public static class Plugin implements Runnable, Cloneable {
        static final String NAME = "plug" + "in";
        static int[][] grid = new int[2][3];
        volatile long turns;

        public synchronized void run() {
            turns += grid.length + NAME.length();
        }

        Object copy() throws CloneNotSupportedException {
            return clone();
        }

        @Override
        protected void finalize() {
            turns = 0;
        }
    }

    record Pair(int left, String right) {}

    static class Broken {
        static int value = 1 / Integer.parseInt("0");
    }

    static class Definer extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static byte[] read(String name) {
        try (var in = Machinery.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        } catch (java.io.IOException e) {
            throw new IllegalStateException(e);
        }
    }

    static void loadAndLink() throws Throwable {
        ((Runnable) new Definer().define(PLUGIN).getConstructor().newInstance()).run();
        MethodHandles.lookup().defineHiddenClass(PLUGIN, true);
        new Plugin().copy();
        Class.forName("[[Ljava.util.BitSet;");
    }

    static void linkDynamically(int n) throws Throwable {
        Supplier<String> text = () -> "n=" + n;
        new Pair(n, text.get()).hashCode();
        Plugin plugin = new Plugin();
        MethodHandles.lookup().findVirtual(Plugin.class, "run", MethodType.methodType(void.class)).invoke(plugin);
        MethodHandles.lookup().findVarHandle(Plugin.class, "turns", long.class).getAndAdd(plugin, 1L);
    }

    static void reflect() throws Exception {
        for (int i = 0; i < 17; i++) Integer.class.getMethod("toString", int.class).invoke(null, i);
        Plugin.class.getAnnotations();
        Plugin.class.getDeclaredFields();
        Pair.class.getRecordComponents();
        Machinery.class.getNestMembers();
        ((Runnable) Proxy.newProxyInstance(new Definer(), new Class<?>[] {Runnable.class}, (p, m, a) -> null)).run();
        StackWalker.getInstance().walk(frames -> frames.map(Object::toString).toList());
    }

    static void raise(int kind, Object[] objects) throws Exception {
        switch (kind) {
            case 0 -> objects[0].hashCode();
            case 1 -> objects[1] = "past the end";
            case 2 -> objects[0] = kind;
            case 3 -> ((List<?>) (Object) objects).size();
            case 4, 5 -> Broken.value++;
            case 6 -> Class.forName("Missing");
            case 7 -> new Definer().define(new byte[9]);
            case 8 -> MethodHandles.lookup().defineClass(PLUGIN); // a duplicate, which is found last
            default -> objects.notify();
        }
    }

    static void deliverExceptions() {
        for (int kind = 0; kind < 10; kind++) {
            try {
                raise(kind, new String[1]);
            } catch (Exception | LinkageError e) {
                e.getMessage();
                e.getStackTrace();
            }
        }
    }

    static void startThread() throws InterruptedException {
        Thread thread = new Thread(new Plugin());
        thread.start();
        Thread.getAllStackTraces();
        thread.join();
    }

    public static void run() throws Throwable {
        loadAndLink();
        linkDynamically(7);
        reflect();
        deliverExceptions();
        startThread();
        ByteBuffer.allocateDirect(16).put(Integer.toHexString(-7).intern().getBytes());
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
    }

    /** The collector walks all that the fault left behind. */
    public static void verify() {
        System.gc();
    }
}
