import static support.Show.*;

import java.util.*;

/** The messages of the exceptions that the VM itself throws. */
public class Messages {
    static class Plain {
        Plain next;
        long[][] grid;
        Object copy() throws Exception { return clone(); }
    }

    static class Copyable implements Cloneable {
        long number = 7;
        Object text = "text";
        public String toString() { return number + " " + text; }
        Object copy() throws Exception { return clone(); }
    }

    static Plain none() { return null; }

    static void copy(Object from, int start, Object to, int at, int length) {
        attempt("arraycopy", () -> System.arraycopy(from, start, to, at, length));
        show(" leaves", () -> to);
    }

    public static void main(String[] args) {
        int zero = args.length;
        Object[] strings = new String[1];
        show("int division", () -> 1 / zero);
        show("long remainder", () -> 1L % zero);
        show("index", () -> args[-1]);
        show("store index", () -> (new byte[2])[2 + zero] = 1);
        show("negative size", () -> new int[zero - 3]);
        show("negative inner size", () -> new int[0][zero - 3]);
        show("huge", () -> new byte[Integer.MAX_VALUE]);
        show("store", () -> strings[0] = 1);
        show("cast", () -> (String) (Object) 1);
        show("cast across loaders", () -> (Plain) (Object) new java.sql.Date(0));
        show("cast of arrays", () -> (Plain[]) (Object) new int[0][]);
        show("cast to an interface", () -> (Runnable) (Object) new Plain());
        show("clone", () -> new Plain().copy());
        show("cloneable", () -> new Copyable().copy());
        attempt("notify", () -> new Object().notify());
        attempt("negative wait", () -> new Object().wait(-1));
        attempt("negative sleep", () -> Thread.sleep(-1));
        Plain plain = new Plain();
        show("null field", () -> plain.next.next);
        show("null result", () -> none().grid);
        show("null array", () -> plain.grid[zero][1]);
        show("null length", () -> plain.grid.length);
        show("null call", () -> plain.next.equals(plain));
        show("null unboxing", () -> new HashMap<String, Integer>().get("") + 1);
        attempt("null store", () -> plain.next.grid = null);
        attempt("null throw", () -> { throw null; });
        attempt("null lock", () -> { synchronized (plain.next) { System.out.println(); } });
        show("null in the library", () -> "a".concat(null));
        show("explicit", () -> new NullPointerException().getMessage());
        Object[] kinds = {null, "no array", new int[] {1, 2}, new byte[2], new String[] {"a", "b"}, new Object[] {"c", 1}, new Integer[] {3, 4}};
        for (Object from : kinds)
            for (Object to : kinds) copy(from, 0, to, 0, 2);
        for (int[] range : new int[][] {{-1, 0, 1}, {0, -1, 1}, {0, 0, -1}, {3, 0, 2}, {0, 3, 2}, {4, 4, 0}, {5, 0, 0},
                 {1, 1, Integer.MAX_VALUE}, {0, 1, 3}, {1, 0, 3}}) {
            Object longs = new long[] {1, 2, 3, 4}, objects = new Object[] {1, 2, 3, 4};
            copy(longs, range[0], longs, range[1], range[2]);
            copy(objects, range[0], objects, range[1], range[2]);
        }
    }
}
