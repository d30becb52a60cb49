// One task of thousands still has its action, which is thus no part of the leak.
// flags: -Xmx8m
// expect: ScheduledThreadPoolExecutor$ScheduledFutureTask
// expect: allocated: Deadlines.main
import java.util.concurrent.*;

public class Deadlines {
    static final ScheduledExecutorService TIMER = new ScheduledThreadPoolExecutor(1, task -> null);

    public static void main(String[] args) {
        TIMER.schedule(() -> 0, 1, TimeUnit.HOURS);
        for (;;) TIMER.schedule(() -> 1, 2, TimeUnit.HOURS).cancel(false);
    }
}
