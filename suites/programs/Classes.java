import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Programs that define many classes, for metaspace and PermGen alike. Each nested class is one. */
public class Classes {
    /** Defines classes in one loader without end. */
    public static class OneLoader {
        public static void main(String[] args) {
            for (Definer loader = new Definer(); ; ) loader.define();
        }
    }

    /** Keeps nothing but one instance of each class, each from a loader of its own, as a redeployed application might. */
    public static class KeptInstances {
        public static void main(String[] args) throws Exception {
            List<Object> kept = new ArrayList<>();
            while (kept.size() < 30_000) kept.add(new Definer().define().getConstructor().newInstance());
        }
    }

    /** Defines the given number of classes, a hundred to a loader, and drops each loader. */
    public static class Discard {
        public static void main(String[] args) {
            Definer loader = null;
            for (int i = 0, count = Integer.parseInt(args[0]); i < count; i++) {
                if (i % 100 == 0) loader = new Definer();
                loader.define();
            }
        }
    }

    /** Keeps the given number of loaders, each with the given number of classes. */
    public static class Keep {
        public static void main(String[] args) {
            Definer[] loaders = new Definer[Integer.parseInt(args[0])];
            for (int i = 0; i < loaders.length; i++) {
                loaders[i] = new Definer();
                for (int j = Integer.parseInt(args[1]); j > 0; j--) loaders[i].define();
            }
        }
    }

    /** Fills the region, drops the loader and fills it again. */
    public static class Refill {
        public static void main(String[] args) {
            System.out.println("filling"); // links printing while there is room
            int first = new Definer().fill(), second = new Definer().fill();
            System.out.println(second > first * 0.8 ? "all came back" : second < first / 20 ? "none came back" : "some came back");
        }
    }

    /** Says whether System.gc unloads a class whose loader is unreachable. */
    public static class Unload {
        public static void main(String[] args) {
            WeakReference<Class<?>> plugin = new WeakReference<>(new Definer().define());
            System.gc();
            System.out.println(plugin.get() == null ? "class gone" : "class stays");
        }
    }

    /** Fills the region, and says whether its pool, named by the first argument, was then near the given MiB. */
    public static class Measure {
        public static void main(String[] args) {
            long limit = Long.parseLong(args[1]) << 20;
            for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                if (!pool.getName().equals(args[0])) continue;
                System.out.println(pool.getUsage().getMax() == limit ? "the limit is as set" : "another limit");
                // In JDK 6 the first use of a literal takes PermGen.
                String atLimit = "full at the limit", elsewhere = "full elsewhere";
                Definer loader = new Definer();
                loader.fill();
                long used = pool.getUsage().getUsed();
                System.out.println(used > limit * 0.85 && used <= limit && loader.getParent() != null ? atLimit : elsewhere);
            }
        }
    }

    /** With the region full, uses the others and a class that was defined before. */
    public static class OthersWork {
        static int count(int n) {
            return n == 0 ? 0 : count(n - 1) + 1;
        }

        static void useOthers() {
            System.out.println(new byte[1 << 20].length);
            System.out.println(ByteBuffer.allocateDirect(4096).capacity());
            System.out.println(count(500));
        }

        public static void main(String[] args) {
            useOthers();
            Definer loader = new Definer();
            loader.fill();
            System.out.println("full");
            useOthers();
            loader.getParent();
        }
    }

    /** Is refused a class, and then defines the very same one. */
    public static class Retry {
        static void load(Definer loader) {
            for (int i = 0; i < 2000; i++) loader.define();
        }

        public static void main(String[] args) throws Exception {
            Definer loader = new Definer();
            loader.define();
            try {
                load(loader);
            } catch (OutOfMemoryError e) {
                System.out.println(loader.define().getMethod("answer").invoke(null));
            }
        }
    }

    /** Fills the region in a thread called "loader". */
    public static class InWorker extends Thread {
        @Override
        public void run() {
            OneLoader.main(null);
        }

        public static void main(String[] args) throws InterruptedException {
            Thread worker = new InWorker();
            worker.setName("loader");
            worker.start();
            worker.join();
            System.out.println(new Definer().define().getName());
        }
    }

    /** Fills the region from a static initialiser, then touches that class again. */
    public static class InInitialiser {
        static class Registry {
            static int size;

            static {
                OneLoader.main(null);
            }
        }

        public static void main(String[] args) {
            try {
                Registry.size++;
            } catch (OutOfMemoryError e) {
                System.out.println("unwrapped");
            }
            try {
                Registry.size++;
            } catch (NoClassDefFoundError e) {
                System.out.println("ruined");
            }
        }
    }
}
