// Each request is noted in three places, none of which holds most of the heap.
// flags: -Xmx12m
// expect: cause:     a leak: 3 structures that grew steadily
// expect: suspect:   Indexes.timings
import java.util.*;

public class Indexes {
    static final List<long[]> timings = new LinkedList<>();
    static final List<int[]> retries = new LinkedList<>();
    static final List<byte[]> digests = new LinkedList<>();

    public static void main(String[] args) {
        for (;;) {
            timings.add(new long[42]);
            retries.add(new int[76]);
            digests.add(new byte[290]);
        }
    }
}
