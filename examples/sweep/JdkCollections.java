import java.util.*;
import java.util.concurrent.*;

/** Fills one of the JDK's collections. After a fault it must be consistent, complete so far, and still usable. */
public class JdkCollections {
    static final Integer[] keys = new Integer[80];
    static Collection<Integer> collection;
    static int added;

    static void use(Collection<Integer> empty) {
        collection = empty;
        for (int i = 0; i < keys.length; i++) keys[i] = 1000 + i * 37 % keys.length * 64; // they collide in hash tables
    }

    public static void run() {
        for (; added < keys.length; added++) collection.add(keys[added]);
    }

    public static void verify() {
        int iterated = 0;
        for (Integer key : collection) iterated++;
        if (iterated != collection.size())
            throw new AssertionError("size() is " + collection.size() + ", but it iterates over " + iterated);
        requireFirst(added, "that was added before the fault");
        for (Integer key : keys)
            if (!collection.contains(key)) collection.add(key);
        requireFirst(keys.length, "that was added after the fault");
    }

    static void requireFirst(int count, String which) {
        for (int i = 0; i < count; i++)
            if (!collection.contains(keys[i])) throw new AssertionError("it has lost an element " + which);
    }

    public static class OfArrayDeque extends JdkCollections {
        public static void setup() { use(new ArrayDeque<>()); }
    }

    public static class OfHashSet extends JdkCollections {
        public static void setup() { use(new HashSet<>()); }
    }

    public static class OfConcurrentHashMap extends JdkCollections {
        public static void setup() { use(ConcurrentHashMap.newKeySet()); }
    }

    public static class OfConcurrentSkipListSet extends JdkCollections {
        public static void setup() { use(new ConcurrentSkipListSet<>()); }
    }

    public static class OfArrayList extends JdkCollections {
        public static void setup() { use(new ArrayList<>()); }
    }

    public static class OfTreeSet extends JdkCollections {
        public static void setup() { use(new TreeSet<>()); }
    }

    public static class OfLinkedBlockingQueue extends JdkCollections {
        public static void setup() { use(new LinkedBlockingQueue<>()); }
    }
}
