import java.util.concurrent.*;

/** A pool must still run tasks after one submission has failed. */
public class JdkThreadPool {
    static final Runnable task = () -> {};
    static ExecutorService pool;

    public static void setup() { pool = Executors.newFixedThreadPool(1); }

    public static void run() { pool.execute(task); }

    public static void verify() throws Exception {
        pool.submit(task);
        pool.shutdown();
        if (!pool.awaitTermination(3, TimeUnit.SECONDS)) throw new AssertionError("the pool never ends: " + pool);
    }
}
