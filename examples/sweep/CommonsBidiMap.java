import org.apache.commons.collections.BidiMap;
import org.apache.commons.collections.bidimap.DualHashBidiMap;

/** A two-way map must have the same pairs in both directions. */
public class CommonsBidiMap {
    static BidiMap map;

    public static void setup() { (map = new DualHashBidiMap()).put("first", "pair"); }

    public static void run() {
        for (int key = 0; key < 5; key++) map.put(key, -key);
    }

    public static void verify() {
        for (Object key : map.keySet())
            if (!key.equals(map.getKey(map.get(key)))) throw new AssertionError("no way back to the key " + key);
    }
}
