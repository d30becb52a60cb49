// A Guava multimap grows. Most of it is allocated inside the library, and churn is the decoy.
// flags: -Xmx12m
// expect: cause:     a leak
// expect: suspect:   Tags.byUser -> ArrayListMultimap
// expect: growth:
// expect: allocated at com.google.common.collect
// expect: called from Tags.main(Tags.java:17)
import com.google.common.collect.*;

public class Tags {
    static final Multimap<Integer, String> byUser = ArrayListMultimap.create();
    static byte[] scratch;

    public static void main(String[] args) {
        for (Integer user = 0;; user++) {
            scratch = new byte[500];
            byUser.put(user, "new");
        }
    }
}
