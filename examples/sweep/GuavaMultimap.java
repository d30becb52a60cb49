import com.google.common.collect.*;

/** A multimap's size must be the number of its entries. */
public class GuavaMultimap {
    static Multimap<Integer, String> map;

    public static void setup() { map = ArrayListMultimap.create(); }

    public static void run() {
        for (int key = 0; key < 20; key++) map.put(key, "value");
    }

    public static void verify() {
        int entries = 0;
        for (Object entry : map.entries()) entries++;
        if (entries != map.size()) throw new AssertionError("size() is " + map.size() + ", with " + entries + " entries");
    }
}
