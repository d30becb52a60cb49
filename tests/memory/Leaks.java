import java.util.*;

/** Leaks until the heap is full, and prints how many objects that took. */
public class Leaks {
    record Node(Node next, long value) {}

    static int count;

    public static void main(String[] args) {
        try {
            leak(args[0]);
        } catch (OutOfMemoryError expected) {
            System.out.println(count);
        }
    }

    static void leak(String kind) {
        Node chain = null;
        var list = new ArrayList<Object>();
        var map = new HashMap<Integer, long[]>();
        for (;; count++) {
            switch (kind) {
                case "nodes" -> chain = new Node(chain, count);
                case "buffers" -> list.add(new byte[100 + count * 37 % 4000]);
                case "map" -> map.put(count, new long[8]);
                case "strings" -> list.add("a rather long customer number ".concat(Integer.toString(count)).intern());
                case "sheets" -> list.add(new int[100_000]);
                default -> throw new IllegalArgumentException(kind);
            }
        }
    }
}
