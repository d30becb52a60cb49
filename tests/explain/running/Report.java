// A list is loaded once, and the work on it then needs a little more than is left.
// expect: cause:     the heap is too small
// expect: its largest holder has stopped growing
// expect: suspect:   Report.rows -> ArrayList
import java.util.*;

public class Report {
    static final List<long[]> rows = new ArrayList<>();
    static byte[] line;

    public static void main(String[] args) {
        for (int i = 0; i < 3200; i++) rows.add(new long[1000]);
        for (int i = 0; i < 3200; i++) line = new byte[10_000];
        line = new byte[8 << 20];
    }
}
