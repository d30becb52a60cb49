// The program doubles an array of its own, which is not full when the heap is.
// flags: -Xmx12m
// expect: cause:     a leak
// expect: suspect:   Events.events
import java.util.Arrays;

public class Events {
    static long[][] events = new long[16][];

    public static void main(String[] args) {
        for (int count = 0;; count++) {
            if (count == events.length) events = Arrays.copyOf(events, 2 * count);
            events[count] = new long[100];
        }
    }
}
