import static support.Show.*;

import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Function;

/** Object streams, whose bytes and default version numbers must be HotSpot's. */
public class Serialization {
    static class Plain {
        int constructed = 1;
    }

    static class Node extends Plain implements Serializable {
        static { System.out.println("Node is initialised"); }
        private final long id;
        transient String cache = "cached";
        Node next;
        double[][] grid = {{1.5}, null};

        Node(long id) { this.id = id; constructed = 2; }
        public String toString() { return id + " " + cache + " " + constructed + " " + (next == this) + Arrays.deepToString(grid); }
    }

    public static class External implements Externalizable {
        String text = "none";
        public void writeExternal(ObjectOutput out) throws IOException { out.writeUTF("written"); }
        public void readExternal(ObjectInput in) throws IOException { text = in.readUTF(); }
        private Object readResolve() { return "resolved " + text; }
    }

    record Range(int low, int high, Thread.State state) implements Serializable {}

    static byte[] write(Object object) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(object); }
        return bytes.toByteArray();
    }

    static Object copy(Object object) throws Exception {
        return new ObjectInputStream(new ByteArrayInputStream(write(object))).readObject();
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        for (Class<?> c : List.of(Node.class, External.class, Range.class, int[].class, Node[][].class))
            show(c.getName(), () -> ObjectStreamClass.lookup(c).getSerialVersionUID());
        Node node = new Node(1L << 40);
        node.next = node;
        for (Object object : List.of(node, new External(), new Range(1, 2, Thread.State.BLOCKED), int.class,
                 new TreeMap<>(Map.of("a", 1, "b", 2)), new ConcurrentHashMap<>(Map.of(1, 'x')), List.of(1.0f),
                 java.time.LocalDate.of(2000, 2, 29), new java.math.BigDecimal("1e-40"), new Plain())) {
            show("bytes", () -> Arrays.hashCode(write(object)));
            show("copy", () -> copy(object));
        }
        int offset = 3;
        Function<Integer, Integer> add = (Function<Integer, Integer> & Serializable) x -> x + offset;
        show("lambda", () -> ((Function<Integer, Integer>) copy(add)).apply(4));
        show("throwable", () -> ((Throwable) copy(new Error("kept"))).getStackTrace());
    }
}
