// stress: 20011
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

/** java.util.concurrent under contention. */
public class Pools {
    static int guarded, locked;

    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;

        Fibonacci(int n) { this.n = n; }

        protected Integer compute() {
            if (n < 2) return n;
            Fibonacci left = new Fibonacci(n - 1);
            left.fork();
            return new Fibonacci(n - 2).compute() + left.join();
        }
    }

    static void everyThread(int count, Callable<Object> task) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(count);
        for (Future<Object> result : pool.invokeAll(Collections.nCopies(count, task))) result.get();
        pool.shutdown();
        System.out.println("ended " + pool.awaitTermination(1, TimeUnit.MINUTES));
    }

    static synchronized void addSlowly() {
        int before = guarded;
        if (before % 64 == 0) Thread.yield();
        guarded = before + 1;
    }

    static void counters() throws Exception {
        ReentrantLock lock = new ReentrantLock(true);
        LongAdder adder = new LongAdder();
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        everyThread(6, () -> {
            for (int i = 0; i < 2000; i++) {
                addSlowly();
                lock.lock();
                locked++;
                lock.unlock();
                adder.increment();
                map.merge(i % 7, 1, Integer::sum);
            }
            return null;
        });
        System.out.println(guarded + " " + locked + " " + adder + " " + new TreeMap<>(map));
    }

    static void handOffs() throws Exception {
        for (BlockingQueue<Integer> queue : List.<BlockingQueue<Integer>>of(
                 new SynchronousQueue<>(), new ArrayBlockingQueue<>(2), new LinkedTransferQueue<>())) {
            AtomicInteger role = new AtomicInteger(), sum = new AtomicInteger();
            CyclicBarrier barrier = new CyclicBarrier(4);
            everyThread(4, () -> {
                boolean gives = role.getAndIncrement() % 2 == 0;
                barrier.await();
                for (int i = 0; i < 300; i++) {
                    if (gives) queue.put(i);
                    else sum.addAndGet(queue.take());
                }
                return null;
            });
            System.out.println(sum + " " + queue.poll(2, TimeUnit.MILLISECONDS));
        }
    }

    static void timers() throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        ScheduledFuture<String> late = timer.schedule(() -> "late", 1, TimeUnit.HOURS);
        System.out.println(timer.schedule(() -> "soon", 10, TimeUnit.MILLISECONDS).get() + " " + late.cancel(true));
        timer.shutdownNow();
        System.out.println(new CompletableFuture<String>().completeOnTimeout("timed out", 5, TimeUnit.MILLISECONDS)
                               .thenApplyAsync(String::toUpperCase).get());
    }

    public static void main(String[] args) throws Exception {
        counters();
        handOffs();
        timers();
        System.out.println(new ForkJoinPool(4).invoke(new Fibonacci(18)));
        System.out.println(IntStream.range(0, 20000).parallel().boxed().collect(Collectors.summingLong(i -> i * 3L)));
    }
}
