import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Workloads with one planted fault each. With -Drepaired=true each is its own repaired twin. */
public class Planted {
    static final boolean REPAIRED = Boolean.getBoolean("repaired");

    /** Initialises the outer class before any fault, which could otherwise poison it. */
    static class Workload {
        static { descend(0); }
    }

    static void check(boolean holds, String what) {
        if (!holds) throw new AssertionError(what);
    }

    static int descend(int depth) { return depth == 0 ? 0 : descend(depth - 1) + 1; }

    /** Counts an element before there is room for it. */
    public static class SizeBeforeGrowth extends Workload {
        static int[] items;
        static int size;

        public static void setup() { items = new int[1]; }

        public static void run() {
            for (int i = 1; i <= 20; i++) {
                if (!REPAIRED) size++;
                if (i > items.length) items = Arrays.copyOf(items, items.length * 2);
                if (REPAIRED) size++;
                items[i - 1] = i;
            }
        }

        public static void verify() { check(size <= items.length, "size is past the array"); }
    }

    /** Its verify is an assert statement, which a JVM ignores by default. */
    public static class VerifiedByAssert extends Workload {
        static int count;
        static Object kept;

        public static void run() {
            if (!REPAIRED) count++;
            kept = new int[1];
            if (REPAIRED) count++;
        }

        public static void verify() { assert (count == 1) == (kept != null); }
    }

    public static class VerifyNotStatic extends Workload {
        public static void run() { descend(1); }

        public void verify() { check(false, "nothing was checked"); }
    }

    /** The second half of a transfer goes deeper than the first. */
    public static class HalfTransfer extends Workload {
        static int from = 100, to;

        public static void run() {
            if (REPAIRED) {
                int amount = descend(3);
                from -= amount;
                to += amount;
            } else {
                from -= 3;
                to += descend(3);
            }
        }

        public static void verify() { check(from + to == 100, "money was lost"); }
    }

    public static class UnlockSkipped extends Workload {
        static final ReentrantLock lock = new ReentrantLock();
        static final List<Object> log = new ArrayList<>();

        public static void run() {
            lock.lock();
            try {
                log.add(new Object());
                if (!REPAIRED) lock.unlock();
            } finally {
                if (REPAIRED) lock.unlock();
            }
        }
    }

    /** Another thread then needs the lock, so the hang can name its holder. */
    public static class LockThenOther extends UnlockSkipped {
        public static void verify() throws Exception {
            Thread other = new Thread(() -> lock.lock(), "other");
            other.start();
            other.join();
        }
    }

    public static class ReadLockKeptByOverflow extends Workload {
        static final Lock lock = new ReentrantReadWriteLock().readLock();

        public static void run() {
            lock.lock();
            try {
                descend(12);
                if (!REPAIRED) lock.unlock();
            } finally {
                if (REPAIRED) lock.unlock();
            }
        }
    }

    public static class StampKept extends Workload {
        static final StampedLock lock = new StampedLock();
        static Object made;

        public static void run() {
            long stamp = lock.writeLock();
            try {
                made = new Object();
                if (!REPAIRED) lock.unlockWrite(stamp);
            } finally {
                if (REPAIRED) lock.unlockWrite(stamp);
            }
        }
    }

    public static class PermitLost extends Workload {
        static final Semaphore slots = new Semaphore(1);
        static Object made;

        public static void run() throws Exception {
            slots.acquire();
            try {
                made = new byte[64];
                if (!REPAIRED) slots.release();
            } finally {
                if (REPAIRED) slots.release();
            }
        }

        public static void verify() throws Exception { slots.acquire(); }
    }

    public static class SpinLockKept extends Workload {
        static volatile boolean busy;
        static Object made;

        public static void run() {
            while (busy) continue;
            busy = true;
            try {
                made = new Object();
                busy = false;
            } finally {
                if (REPAIRED) busy = false;
            }
        }

        public static void verify() { run(); }
    }

    /** Waits for a word from a worker that has died. */
    public static class WorkerNeverAnswers extends Workload {
        static volatile boolean answered;
        static Object made;

        public static void run() throws Exception {
            Thread worker = new Thread(() -> {
                try {
                    made = new long[8];
                    answered = true;
                } catch (OutOfMemoryError e) {
                    answered = REPAIRED;
                }
            });
            worker.start();
            while (!answered) Thread.sleep(5);
        }
    }

    public static class WorkerDies extends Workload {
        static Object made;

        public static void run() throws Exception {
            Thread worker = new Thread(() -> {
                try {
                    made = new long[8];
                } catch (OutOfMemoryError e) {
                    if (!REPAIRED) throw e;
                }
            }, "worker");
            worker.start();
            worker.join();
        }
    }

    /** Counts a worker that the system then refuses. */
    public static class ThreadCountedEarly extends Workload {
        static final List<Thread> started = new ArrayList<>();
        static int workers;

        public static void run() {
            for (int i = 0; i < 3; i++) {
                Thread worker = new Thread();
                if (!REPAIRED) workers++;
                worker.start();
                if (REPAIRED) workers++;
                started.add(worker);
            }
        }

        public static void verify() { check(workers == started.size(), "a worker is counted that never started"); }
    }

    public static class BufferPair extends Workload {
        static ByteBuffer in, out;

        public static void run() {
            ByteBuffer first = ByteBuffer.allocateDirect(1024);
            if (!REPAIRED) in = first;
            out = ByteBuffer.allocateDirect(1024);
            in = first;
        }

        public static void verify() { check((in == null) == (out == null), "one buffer without the other"); }
    }

    public static class BufferLeaked extends Workload {
        static final List<ByteBuffer> lent = new ArrayList<>();

        public static void run() {
            lent.add(ByteBuffer.allocateDirect(4096));
            try {
                ByteBuffer.allocateDirect(16);
                lent.clear();
            } finally {
                if (REPAIRED) lent.clear();
            }
        }
    }

    public static class DescriptorLeaked extends Workload {
        static InputStream in;
        static Object made;

        public static void setup() throws Exception { in = new FileInputStream("/proc/self/cmdline"); }

        public static void run() throws Exception {
            try {
                made = new byte[64];
                in.close();
            } finally {
                if (REPAIRED) in.close();
            }
        }
    }

    public static class PluginHalfRegistered extends Workload {
        static class Plugin {}

        static boolean registered;
        static Object plugin;

        public static void run() {
            registered = !REPAIRED;
            plugin = new Plugin();
            registered = true;
        }

        public static void verify() { check(registered == (plugin != null), "registered, but not there"); }
    }

    public static class HolderPoisoned extends Workload {
        static class Holder {
            static final int[] TABLE = new int[16];
        }

        public static void setup() { if (REPAIRED) verify(); }

        public static void run() { check(Holder.TABLE.clone().length == 16, "the table is wrong"); }

        public static void verify() { run(); }
    }

    /** Frees a block, and then fails to forget it. */
    public static class DanglingPointer extends Workload {
        static sun.misc.Unsafe unsafe;
        static long block;

        public static void setup() throws Exception {
            java.lang.reflect.Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            unsafe = (sun.misc.Unsafe) field.get(null);
            block = unsafe.allocateMemory(8);
        }

        public static void run() {
            long old = block;
            if (!REPAIRED) block = 0;
            block = unsafe.allocateMemory(16);
            unsafe.freeMemory(old);
        }

        public static void verify() { unsafe.putLong(block, 1); }
    }

    public static class WordLeaked extends DanglingPointer {
        public static void run() {
            long word = unsafe.allocateMemory(8);
            try {
                unsafe.freeMemory(unsafe.allocateMemory(8));
            } catch (OutOfMemoryError refused) {
                if (!REPAIRED) throw refused;
            }
            unsafe.freeMemory(word);
        }
    }

    /** Truncates its file before it has the new content. Each run must find the folder empty. */
    public static class FileRewrittenInPlace extends Workload {
        static final Path file = Path.of("state");

        public static void setup() throws Exception { Files.writeString(file, "old", StandardOpenOption.CREATE_NEW); }

        public static void run() throws Exception {
            Path written = REPAIRED ? Path.of("state.new") : file;
            try (OutputStream out = new FileOutputStream(written.toFile())) {
                out.write("new".getBytes());
            }
            written.toFile().renameTo(file.toFile());
        }

        public static void verify() throws Exception { check(Files.size(file) == 3, "the file is empty"); }
    }

    /** Sends a length, and then fails to make the message. */
    public static class TornMessage extends Workload {
        static Socket client, peer;
        static OutputStream out;
        static byte[] length = {4};

        public static void setup() throws Exception {
            try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                client = new Socket(server.getInetAddress(), server.getLocalPort());
                peer = server.accept();
            }
            (out = client.getOutputStream()).write(0);
            peer.getInputStream().read();
        }

        public static void run() throws Exception {
            if (!REPAIRED) out.write(length);
            out.write(REPAIRED ? new byte[] {4, 1, 2, 3, 4} : new byte[] {1, 2, 3, 4});
        }

        public static void verify() throws Exception {
            client.shutdownOutput();
            check(peer.getInputStream().readAllBytes().length % 5 == 0, "half a message was sent");
        }
    }

    /** Its rollback needs memory too, which matters only while the shortage lasts. */
    public static class RollbackAllocates extends Workload {
        static int[] state = {1};

        public static void run() {
            int[] before = state;
            state = null;
            try {
                state = new int[] {2};
            } catch (OutOfMemoryError e) {
                state = REPAIRED ? before : before.clone();
            }
        }

        public static void verify() { check(state != null, "the state is gone"); }
    }

    /** A plain program, which ends the JVM itself. */
    public static class Program extends Workload {
        static final Lock lock = new ReentrantLock();

        public static void main(String[] args) {
            lock.lock();
            try {
                System.out.println(String.join(" ", args));
                if (!REPAIRED) lock.unlock();
            } finally {
                if (REPAIRED) lock.unlock();
            }
            System.exit(0);
        }
    }
}
