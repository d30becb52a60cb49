// A small leak, beside a larger table that is loaded once and is not to blame.
// expect: cause:     a leak
// expect: suspect:   Gazetteer.queries -> HashMap -> byte[]
// expect: Gazetteer.places
// expect: had stopped growing
// expect: grew steadily
import java.util.*;

public class Gazetteer {
    static final List<long[]> places = new ArrayList<>();
    static final Map<Integer, byte[]> queries = new HashMap<>();
    static byte[] reply;

    public static void main(String[] args) {
        for (int i = 0; i < 2800; i++) places.add(new long[1000]);
        for (int i = 0;; i++) {
            reply = new byte[20_000];
            queries.put(i, new byte[1000]);
        }
    }
}
