// A Guava cache built with no maximum size.
// expect: cause:     a leak
// expect: suspect:   Prices.quotes -> LocalCache
import com.google.common.cache.*;

public class Prices {
    static final Cache<Integer, double[]> quotes = CacheBuilder.newBuilder().build();

    public static void main(String[] args) {
        for (int i = 0;; i++) quotes.put(i, new double[50]);
    }
}
