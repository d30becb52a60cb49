// A producer outruns an executor with an unbounded queue.
// expect: ThreadPoolExecutor.workQueue -> LinkedBlockingQueue -> FutureTask
// expect: Backlog$Upload.body
// expect: The queue fills faster
import java.util.concurrent.*;

public class Backlog {
    static class Upload implements Callable<Void> {
        final byte[] body = new byte[4000];

        public Void call() throws InterruptedException {
            Thread.sleep(60_000);
            return null;
        }
    }

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        while (true) pool.submit(new Upload());
    }
}
