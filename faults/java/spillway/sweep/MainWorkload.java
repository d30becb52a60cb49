package spillway.sweep;

import java.lang.reflect.Method;

/** A plain program, which lasts until main and its other threads that are not daemons have ended. */
final class MainWorkload extends Workload {
    private final Method main;
    private final String[] arguments;

    MainWorkload(Method main, String[] arguments) throws NoSuchMethodException {
        super(MainWorkload.class.getDeclaredMethod("run"));
        this.main = main;
        this.arguments = arguments;
    }

    @Override
    boolean mayExit() {
        return true;
    }

    @Override
    void run() throws Throwable {
        invoke(main, null, (Object) arguments);
        while (Agent.hasOtherThreads() && joinOne()) continue;
    }

    private static boolean joinOne() throws InterruptedException {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        int count = Thread.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (threads[i].isDaemon() || threads[i] == Thread.currentThread()) continue;
            Thread.interrupted();
            threads[i].join();
            return true;
        }
        return false;
    }
}
