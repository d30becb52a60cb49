import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Holds known objects and a deadlock. Each line of input makes garbage, a ! runs it out of heap, and the end of input ends it. */
public class Stuck {
    record Node(int number, Node next, byte[] payload) {}

    static Node chain;
    static volatile Object garbage;

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1234; i++) chain = new Node(i, chain, new byte[] {(byte) i});
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch bothHold = new CountDownLatch(2);
        Thread left = daemon("left", () -> {
            synchronized (monitor) {
                meet(bothHold);
                lock.lock();
            }
        });
        Thread right = daemon("right", () -> {
            lock.lock();
            meet(bothHold);
            synchronized (monitor) {
                lock.unlock();
            }
        });
        Thread main = Thread.currentThread();
        daemon("herald", () -> {
            while (left.getState() != Thread.State.WAITING || right.getState() != Thread.State.BLOCKED || !isReading(main))
                LockSupport.parkNanos(1_000_000);
            System.out.println("stuck");
        });
        for (int next; (next = System.in.read()) >= 0;) {
            if (next == '!') garbage = new long[Integer.MAX_VALUE / 2];
            if (next != '\n') continue;
            for (int i = 0; i < 2000; i++) garbage = new byte[20_000];
            System.out.println("made garbage");
        }
    }

    static boolean isReading(Thread thread) { return thread.getStackTrace()[0].getMethodName().equals("readBytes"); }

    static void meet(CountDownLatch latch) {
        latch.countDown();
        while (latch.getCount() > 0) Thread.yield();
    }

    static Thread daemon(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
