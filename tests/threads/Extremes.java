import java.util.concurrent.CountDownLatch;

/** The edges of the scheduler and of C stacks; the argument chooses one. */
public class Extremes {
    static native int recurse(int depth);
    static native void fault();

    static void manyThreads(int count) throws Exception {
        CountDownLatch started = new CountDownLatch(count), released = new CountDownLatch(1);
        Object lock = new Object();
        int[] finished = {0};
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int millis = i % 50;
            (threads[i] = new Thread(() -> {
                try {
                    started.countDown();
                    released.await();
                    Thread.sleep(millis);
                    synchronized (lock) {
                        Thread.yield();
                        finished[0]++;
                    }
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            })).start();
        }
        started.await();
        released.countDown();
        for (Thread thread : threads) thread.join();
        System.out.println(finished[0] + " finished");
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("Extremes");
        switch (args[0]) {
            case "many" -> manyThreads(10_000);
            case "huge" -> new Thread(null, () -> {}, "huge", 1L << 50).start();
            case "recurse" -> recurse(0);
            case "fault" -> fault();
            case "terminate" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
                new ProcessBuilder("sh", "-c", "kill -TERM $PPID").start();
                for (;;) continue;
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
