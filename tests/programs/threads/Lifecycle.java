import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** States, interrupts, monitors, stop and suspend, and how the VM ends. */
@SuppressWarnings("removal")
public class Lifecycle {
    interface Action { void run() throws Exception; }

    static final Object lock = new Object();
    static volatile boolean flag;
    static volatile long spins;

    static void attempt(String name, Action action) {
        try {
            action.run();
            System.out.println(name + ": returned, interrupted " + Thread.interrupted());
        } catch (Throwable e) {
            System.out.println(name + ": " + e + ", interrupted " + Thread.interrupted());
        }
    }

    static Thread start(String name, Action action) {
        Thread thread = new Thread(() -> attempt(name, action), name);
        thread.start();
        return thread;
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void interruptIn(String name, Thread.State state, Action action) throws Exception {
        Thread thread = start(name, action);
        await(thread, state);
        thread.interrupt();
        thread.join();
        System.out.println(thread.getState() + " " + thread.isAlive() + " " + thread.getStackTrace().length);
    }

    static void interrupts() throws Exception {
        interruptIn("sleep", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        interruptIn("wait", Thread.State.WAITING, () -> { synchronized (lock) { lock.wait(); } });
        interruptIn("timed wait", Thread.State.TIMED_WAITING, () -> { synchronized (lock) { lock.wait(100_000); } });
        interruptIn("park", Thread.State.WAITING, LockSupport::park);
        interruptIn("park until", Thread.State.TIMED_WAITING, () -> LockSupport.parkUntil(Long.MAX_VALUE));
        interruptIn("join", Thread.State.WAITING, () -> Thread.currentThread().join());
        attempt("interrupted first", () -> { Thread.currentThread().interrupt(); Thread.sleep(0); });
        attempt("permit", () -> { LockSupport.unpark(Thread.currentThread()); LockSupport.park(); });
        attempt("past deadline", () -> LockSupport.parkUntil(1));
    }

    static void misuse() {
        attempt("negative sleep", () -> Thread.sleep(-1));
        attempt("negative wait", () -> { synchronized (lock) { lock.wait(-1); } });
        attempt("unowned wait", lock::wait);
        attempt("unowned notify", lock::notifyAll);
        attempt("null lock", () -> Thread.holdsLock(null));
        attempt("started twice", () -> Thread.currentThread().start());
    }

    static void monitors() throws Exception {
        Thread blocked;
        synchronized (lock) {
            blocked = start("entrant", () -> { synchronized (lock) { System.out.println(Thread.holdsLock(lock)); } });
            await(blocked, Thread.State.BLOCKED);
            System.out.println(blocked.getStackTrace()[0].getMethodName().startsWith("lambda$monitors"));
        }
        blocked.join();
        Thread waiter = start("nested wait", () -> {
            synchronized (lock) {
                synchronized (lock) { lock.wait(); }
                System.out.println(Thread.holdsLock(lock));
            }
            System.out.println(Thread.holdsLock(lock));
        });
        await(waiter, Thread.State.WAITING);
        System.out.println(waiter.getStackTrace()[0].getMethodName());
        synchronized (lock) {
            lock.notify();
            System.out.println(waiter.getState());
        }
        waiter.join();
        long before = System.nanoTime();
        synchronized (lock) { lock.wait(20); }
        System.out.println(System.nanoTime() - before >= 20_000_000);
    }

    /** The holder is nearly always inside the monitor when its turn ends. */
    static void aBusyMonitorDoesNotStarveOthers() throws Exception {
        flag = false;
        spins = 0;
        Thread hog = start("hog", () -> {
            while (!flag) synchronized (lock) { for (int i = 0; i < 5000; i++) spins++; }
        });
        while (spins == 0) Thread.onSpinWait();
        synchronized (lock) { flag = true; }
        hog.join();
    }

    static void stopAndSuspend() throws Exception {
        spins = 0;
        Thread spinner = start("spinner", () -> { for (;;) spins++; });
        while (spins == 0) continue;
        spinner.suspend();
        Thread.sleep(20);
        long seen = spins;
        Thread.sleep(5);
        System.out.println("suspended " + (seen == spins));
        spinner.resume();
        while (spins == seen) continue;
        spinner.stop();
        spinner.join();
        Thread sleeper = start("stopped sleeper", () -> Thread.sleep(100_000));
        await(sleeper, Thread.State.TIMED_WAITING);
        sleeper.stop();
        sleeper.join();
    }

    static void uncaught() throws Exception {
        Thread failing = new Thread(() -> { throw new IllegalStateException("lost"); }, "failing");
        failing.setUncaughtExceptionHandler((thread, e) -> System.out.println(thread.getName() + " " + e));
        failing.start();
        failing.join();
        System.out.println(failing.getThreadGroup());
    }

    static void signal() throws Exception {
        CountDownLatch handled = new CountDownLatch(1);
        sun.misc.Signal.handle(new sun.misc.Signal("USR1"), signal -> {
            System.out.println(signal + " on " + Thread.currentThread().getName());
            handled.countDown();
        });
        sun.misc.Signal.raise(new sun.misc.Signal("USR1"));
        handled.await();
        attempt("reserved signal", () -> sun.misc.Signal.handle(new sun.misc.Signal("SEGV"), signal -> {}));
        attempt("unknown signal", () -> new sun.misc.Signal("NONE"));
    }

    public static void main(String[] args) throws Exception {
        interrupts();
        misuse();
        monitors();
        aBusyMonitorDoesNotStarveOthers();
        stopAndSuspend();
        uncaught();
        signal();
        Set<String> names = new TreeSet<>();
        for (Thread thread : Thread.getAllStackTraces().keySet()) names.add(thread.getName());
        System.out.println(names.containsAll(List.of("main", "Finalizer", "Reference Handler", "Signal Dispatcher")));

        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread daemon = new Thread(() -> { for (;;) spins++; });
        daemon.setDaemon(true);
        daemon.start();
        Thread main = Thread.currentThread();
        start("outlives main", main::join);
    }
}
