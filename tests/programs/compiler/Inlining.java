// stress: 2003
import java.util.*;

/** Small methods run until they are inlined, and then meet what the machine code was not made for. */
public class Inlining {
    static class Counter {
        int count;
        int[] slots = new int[2];
        Object[] names = new String[1];

        int get() { return count; }
        int bump(int slot) { count++; return slots[slot]++; }
        int read(int slot) { return slots[slot] + get(); }
        int share(int parts) { parts += 0; return count / parts; }
        void name(Object name) { names[0] = name; }
        static int rare(Counter c, int i) { return i < 5000 ? c.get() : Late.VALUE; }
        static int length(Object text) { return ((CharSequence) text).length(); }
    }

    static class Doubled extends Counter {
        int get() { return 2 * count; }
    }

    static class Late {
        static final int VALUE;
        static {
            System.out.println("initialised by " + new Throwable().getStackTrace()[1]);
            VALUE = 42;
        }
    }

    static int step(Counter c, int i, int slot, int parts, Object name) {
        c.name(name);
        return c.bump(slot) + c.read(slot) + c.share(parts) + Counter.rare(c, i) + Counter.length(name) + "h\u00e9\u4e16".charAt(parts) + Integer.valueOf(i);
    }

    static void attempt(Counter c, int slot, int parts, Object name) {
        try {
            System.out.println(step(c, 0, slot, parts, name));
        } catch (RuntimeException e) {
            System.out.println(e + " " + Arrays.toString(e.getStackTrace()) + " count " + (c == null ? -1 : c.count));
        }
    }

    static int depth;

    static int leaf(int x) { return x + 1; }

    static void recurse() {
        depth = leaf(depth);
        recurse();
    }

    static int overflowDepth() {
        depth = 0;
        try {
            recurse();
        } catch (StackOverflowError e) {
            return depth;
        }
        return -1;
    }

    public static void main(String[] args) {
        Counter counter = new Counter();
        long sum = 0;
        for (int i = 0; i < 6000; i++) sum += step(counter, i, i & 1, 1 + i % 2, "text");
        System.out.println(sum);
        attempt(null, 0, 1, "a");
        attempt(counter, 2, 1, "a");
        attempt(counter, 0, 0, "a");
        attempt(counter, 0, 3, "a");
        attempt(counter, 0, 1, 17);
        attempt(counter, 0, 1, null);
        attempt(new Doubled(), 1, 1, "a");
        Counter[] both = {counter, new Doubled()};
        for (int i = 0; i < 6000; i++) sum += step(both[i % 2], i, 0, 2, "more");
        System.out.println(sum + " " + (overflowDepth() > 1000));
    }
}
