import java.lang.ref.WeakReference;
import java.util.*;

/** Prints the shortest of several young and full pauses, in milliseconds, with SHAPE and about COUNT live objects. */
public class Pauses {
    record Tree(Tree left, Tree right) {
        static Tree of(int size) {
            return size == 0 ? null : new Tree(of(size / 2), of((size - 1) / 2));
        }
    }

    static Object live, garbage;

    public static void main(String[] args) {
        long young = Long.MAX_VALUE, full = Long.MAX_VALUE;
        for (int round = 0; round < 7; round++) {
            start(args[0], Integer.parseInt(args[1]));
            young = Math.min(young, youngPause());
            start(args[0], Integer.parseInt(args[1]));
            long before = System.nanoTime();
            System.gc();
            full = Math.min(full, System.nanoTime() - before);
        }
        System.out.printf(Locale.ROOT, "%.2f %.2f%n", young / 1e6, full / 1e6);
    }

    static void start(String shape, int count) {
        live = null;
        System.gc();
        live = build(shape, count);
    }

    static Object build(String shape, int count) {
        if (shape.equals("tree")) return Tree.of(count);
        if (shape.equals("map")) {
            var map = new HashMap<Integer, String>();
            for (int i = 0; i < count / 4; i++) map.put(i * 7919, Integer.toString(i));
            return map;
        }
        var list = new LinkedList<byte[]>();
        for (int i = 0; i < count / 2; i++) {
            list.add(new byte[40]);
            garbage = new byte[16];
        }
        return list;
    }

    /** The allocation that ends the witness is the one that waited for the collection. */
    static long youngPause() {
        var witness = new WeakReference<>(new Object());
        while (true) {
            long before = System.nanoTime();
            garbage = new byte[16_000];
            long pause = System.nanoTime() - before;
            if (witness.refersTo(null)) return pause;
        }
    }
}
