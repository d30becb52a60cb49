// Cancelled timeouts stay in a scheduler's queue, whose array is not full and yet has no fixed length.
// flags: -Xmx12m
// expect: cause:     a leak
// expect: suspect:   Timeouts.SCHEDULER -> ScheduledThreadPoolExecutor
// expect: setRemoveOnCancelPolicy
import java.util.concurrent.*;

public class Timeouts {
    static final ScheduledExecutorService SCHEDULER = new ScheduledThreadPoolExecutor(1, task -> null);

    public static void main(String[] args) {
        for (;;) {
            byte[] request = new byte[500];
            SCHEDULER.schedule(() -> request.length, 1, TimeUnit.HOURS).cancel(false);
        }
    }
}
