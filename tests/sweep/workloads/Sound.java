import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

/** Workloads with no fault in them, each of which could tempt a sweep into a false alarm. */
public class Sound {
    /** No call between the two updates goes deeper than the one before them. */
    public static class ShallowAfterDeep extends Planted.Workload {
        static int from = 100, to;

        static int three() { return 3; }

        public static void run() {
            Planted.descend(4);
            from -= three();
            to += three();
        }

        public static void verify() { Planted.check(from + to == 100, "money was lost"); }
    }

    /** Between its two updates it only links: a literal, a lambda, and classes of the JDK's and its own. */
    public static class LinksInTheMiddle extends Planted.Workload {
        static class Other { static int count; }

        static int first, second;
        static Object kept;

        public static void run() {
            Planted.descend(1); // evaluating a lambda takes two frames of the JDK's
            first++;
            kept = "a literal";
            kept = (Runnable) () -> {};
            kept = Thread.State.NEW;
            kept = java.time.Month.MAY;
            Other.count++;
            second++;
            kept = first + " and " + second;
        }

        public static void verify() { Planted.check(first == second, "one update without the other"); }
    }

    /** A lock that goes out of reach while held, and one that is held on purpose. */
    public static class HarmlessHolds extends Planted.Workload {
        static final Lock session = new ReentrantLock();
        static Object made;

        public static void setup() { session.lock(); }

        public static void run() {
            Lock local = new ReentrantLock();
            local.lock();
            made = new int[3];
            local.unlock();
        }

        public static void verify() { session.unlock(); }
    }

    public static class PooledWork extends Planted.Workload {
        static final AtomicInteger done = new AtomicInteger();
        static final Map<Integer, String> results = new ConcurrentHashMap<>();
        static ExecutorService pool;

        public static void setup() throws Exception {
            pool = Executors.newSingleThreadExecutor();
            pool.submit(() -> {}).get();
        }

        public static void run() throws Exception {
            for (int i = 0; i < 3; i++) {
                int key = i;
                pool.submit(() -> {
                    results.put(key, "value " + key);
                    done.incrementAndGet();
                }).get(1, TimeUnit.MINUTES);
            }
        }

        public static void verify() { Planted.check(results.size() >= done.get(), "a result is missing"); }
    }

    /** An overflow as unlock wakes the next thread would lose that thread, but these stacks are nearly empty. */
    public static class ContendedLock extends Planted.Workload {
        static final Lock lock = new ReentrantLock();

        static void takeTurns() {
            for (int i = 0; i < 10; i++) {
                lock.lock();
                try {
                    Thread.yield();
                } finally {
                    lock.unlock();
                }
            }
        }

        public static void run() throws Exception {
            Thread[] threads = new Thread[3];
            for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(ContendedLock::takeTurns)).start();
            for (Thread thread : threads) thread.join();
        }
    }

    /** Recovers, but far more slowly than it runs. */
    public static class SlowRecovery extends Planted.Workload {
        static Object made;

        public static void run() {
            try {
                made = new Object();
            } catch (OutOfMemoryError e) {
                for (int i = 0; i < 5_000_000; i++) made = null;
            }
        }
    }

    /** A child that reads on must not move its parent's place in the file. */
    public static class ReadsAFile extends Planted.Workload {
        static InputStream in;
        static final List<Integer> bytes = new ArrayList<>();
        static int read;

        public static void setup() throws Exception { in = new FileInputStream(System.getProperty("user.file")); }

        public static void run() throws Exception {
            for (int i = 0; i < 4; i++) {
                int next = in.read();
                read++;
                bytes.add(1000 + next);
            }
        }

        public static void verify() throws Exception {
            long length = new File(System.getProperty("user.file")).length();
            Planted.check(in.readAllBytes().length + read == length, "bytes are missing");
        }
    }

    /** Appends to, makes and deletes files outside its scratch folder, and expects to see that it has. */
    public static class ChangesTheUsersFiles extends Planted.Workload {
        static final Path file = Path.of(System.getProperty("user.file")), folder = file.resolveSibling("made");
        static long length;
        static Object made;

        public static void setup() throws Exception {
            length = Files.size(file);
            Files.writeString(file, "more", StandardOpenOption.APPEND);
            Files.createDirectory(folder);
        }

        public static void run() { made = new ArrayList<>(List.of(new Object(), new Object())); }

        public static void verify() throws Exception {
            Planted.check(Files.size(file) == length + 4, "the file has been appended to more than once");
            Files.move(file, folder.resolve("moved"));
            List<String> names = Arrays.asList(file.getParent().toFile().list());
            Planted.check(names.contains("made") && !names.contains(file.getFileName().toString()), "listed " + names);
        }
    }

    /** Thousands of points at one site, and a single one at another that breaks it. */
    public static class Large extends Planted.Workload {
        static boolean torn;
        static Object made;

        public static void run() {
            for (int i = 0; i < 200_000; i++) {
                made = new Object();
                if (i != 123_456) continue;
                torn = Boolean.getBoolean("torn");
                made = new int[1];
                torn = false;
            }
        }

        public static void verify() { Planted.check(!torn, "torn"); }
    }

    /** Writes to a mapping whose file has neither a name nor a descriptor any more. */
    public static class KeepsAMapping extends Planted.Workload {
        static java.nio.ByteBuffer mapped;
        static Object made;

        public static void setup() throws Exception {
            try (RandomAccessFile file = new RandomAccessFile("mapped", "rw")) {
                mapped = file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 1);
            }
            Files.delete(Path.of("mapped"));
        }

        public static void run() { for (int i = 0; i < 4; i++) made = new Object(); }

        public static void verify() {
            Planted.check(mapped.get(0) == 0, "another run has written here");
            mapped.put(0, (byte) 1);
        }
    }

    /** Two lanes at once would find its port taken. */
    public static class ServesAFixedPort extends Planted.Workload {
        static ServerSocket server;
        static Object made;

        public static void setup() throws Exception {
            server = new ServerSocket(Integer.getInteger("port"), 1, InetAddress.getLoopbackAddress());
        }

        public static void run() { for (int i = 0; i < 8; i++) made = new Object(); }

        public static void verify() throws Exception {
            new Socket(server.getInetAddress(), server.getLocalPort()).close();
            server.accept().close();
        }
    }

    /** Makes more or fewer requests from run to run, by the word of a subprocess. */
    public static class HeedsASubprocess extends Planted.Workload {
        static int count;
        static Object made;

        public static void setup() throws Exception {
            count = new ProcessBuilder("sh", "-c", "exit $(($$ % 50 + 1))").start().waitFor();
        }

        public static void run() {
            vary();
            made = new Object();
        }

        static void vary() { for (int i = 0; i < count; i++) made = new int[1]; }
    }

    public static class HangsAnyway extends Planted.Workload {
        public static void run() throws Exception { new Semaphore(0).acquire(); }
    }

    public static class FailsAnyway extends Planted.Workload {
        public static void run() {}

        public static void verify() { throw new IllegalStateException("always wrong"); }
    }
}
