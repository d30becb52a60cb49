// flags: -Xms4m -Xmx12m -Xmn1m -XX:MaxTenuringThreshold=3
// stress: 997
import java.lang.ref.*;
import java.util.*;

/**
 * Builds and mutates seeded random graphs of objects, references and class loaders, and after collections checks
 * reachability, contents and identity hashes against a model that is kept in plain numbers.
 */
public class GraphModel {
    static final int NODES = 600, ROOTS = 6, EDGES = 3, NONE = -1;

    /** The only instance of a class with a loader of its own, which holds a node in a static field. */
    public static class Cell implements java.util.function.UnaryOperator<Object> {
        static Object held;

        public Object apply(Object replacement) {
            return replacement == null ? held : (held = replacement);
        }
    }

    static class CellLoader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    enum Kind { FIELD, ARRAY, SOFT, WEAK, INSTANCE, MIRROR, LOADER }

    static class Node {
        int id;
        long[] contents;
        Object[] edges = new Object[EDGES];
    }

    static final Random random = new Random(4);
    static final Node[] roots = new Node[ROOTS];
    static byte[] cellBytes;
    static Object garbage;

    // The model
    static final int[] rootIds = new int[ROOTS], hashes = new int[NODES], lengths = new int[NODES];
    static final int[][] targets = new int[NODES][EDGES];
    static final Kind[][] kinds = new Kind[NODES][EDGES];
    static final List<WeakReference<Node>> witnesses = new ArrayList<>();
    static final List<PhantomReference<Node>> phantoms = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        cellBytes = GraphModel.class.getResourceAsStream("GraphModel$Cell.class").readAllBytes();
        for (int graph = 0; graph < 6; graph++) {
            witnesses.clear();
            phantoms.clear();
            for (int i = 0; i < ROOTS; i++) rootIds[i] = (roots[i] = newNode()).id;
            int alive = 0;
            for (int step = 1; witnesses.size() < NODES; step++) {
                mutate();
                garbage = new byte[random.nextInt(8000)];
                if (step % 50 == 0) checkContents(strongNodes());
                if (step % 150 == 0) alive += collectAndCheck();
            }
            System.out.println("graph " + graph + ": " + alive + " survivals checked");
        }
    }

    static Node newNode() {
        Node node = new Node();
        node.id = witnesses.size();
        node.contents = new long[lengths[node.id] = random.nextInt(40) == 0 ? 9000 : random.nextInt(30)];
        Arrays.setAll(node.contents, i -> node.id * 31L + i);
        hashes[node.id] = random.nextBoolean() ? node.hashCode() : 0;
        Arrays.fill(targets[node.id], NONE);
        witnesses.add(new WeakReference<>(node));
        phantoms.add(new PhantomReference<>(node, null));
        return node;
    }

    static boolean isStrong(int id, int edge) {
        return targets[id][edge] != NONE && kinds[id][edge] != Kind.WEAK;
    }

    static Node randomNode() throws Exception {
        Node node = roots[random.nextInt(ROOTS)];
        for (int steps = random.nextInt(40); steps > 0; steps--) {
            int edge = random.nextInt(EDGES);
            if (isStrong(node.id, edge)) node = follow(node, edge);
        }
        return node;
    }

    static void mutate() throws Exception {
        Node from = randomNode(), to = random.nextInt(3) == 0 ? randomNode() : newNode();
        int edge = random.nextInt(EDGES);
        if (targets[from.id][edge] != NONE && random.nextInt(8) != 0) return;
        kinds[from.id][edge] = Kind.values()[random.nextInt(Kind.values().length)];
        from.edges[edge] = wrap(kinds[from.id][edge], to);
        targets[from.id][edge] = to.id;
    }

    @SuppressWarnings("unchecked")
    static Object useCell(Object cell, Object replacement) {
        return ((java.util.function.UnaryOperator<Object>) cell).apply(replacement);
    }

    static Object wrap(Kind kind, Node node) throws Exception {
        if (kind == Kind.FIELD) return node;
        if (kind == Kind.SOFT) return new SoftReference<>(node);
        if (kind == Kind.WEAK) return new WeakReference<>(node);
        if (kind == Kind.ARRAY) {
            Node[] array = new Node[1 + random.nextInt(700)];
            array[array.length - 1] = node;
            return array;
        }
        Object cell = new CellLoader().define(cellBytes).getConstructor().newInstance();
        useCell(cell, node);
        return kind == Kind.INSTANCE ? cell : kind == Kind.MIRROR ? cell.getClass() : cell.getClass().getClassLoader();
    }

    static Node follow(Node node, int edge) throws Exception {
        Object link = node.edges[edge];
        if (link instanceof ClassLoader loader) link = Class.forName("GraphModel$Cell", false, loader);
        if (link instanceof Class<?> mirror) link = mirror.getConstructor().newInstance();
        if (link instanceof Reference<?> reference) return (Node) reference.get();
        if (link instanceof Node[] array) return array[array.length - 1];
        return link instanceof Node target ? target : (Node) useCell(link, null);
    }

    /** Walks the heap and the model in step. */
    static Node[] strongNodes() throws Exception {
        Node[] found = new Node[NODES];
        Deque<Node> queue = new ArrayDeque<>();
        for (int i = 0; i < ROOTS; i++) queue.add(found[rootIds[i]] = roots[i]);
        for (Node node; (node = queue.poll()) != null;) {
            for (int edge = 0; edge < EDGES; edge++) {
                if (!isStrong(node.id, edge)) continue;
                Node target = follow(node, edge);
                check(target.id == targets[node.id][edge], "an edge leads elsewhere", node.id);
                check(found[target.id] == null || found[target.id] == target, "a node has two copies", target.id);
                if (found[target.id] == null) queue.add(found[target.id] = target);
            }
        }
        return found;
    }

    static void checkContents(Node[] nodes) {
        for (Node node : nodes) {
            if (node == null) continue;
            check(hashes[node.id] == 0 || hashes[node.id] == node.hashCode(), "the hash changed", node.id);
            check(node.contents.length == lengths[node.id], "the length changed", node.id);
            for (int i = 0; i < node.contents.length; i += 1 + i / 8)
                check(node.contents[i] == node.id * 31L + i, "the contents changed", node.id);
        }
    }

    static int collectAndCheck() throws Exception {
        System.gc();
        Node[] strong = strongNodes();
        checkContents(strong);
        int alive = 0;
        for (int id = 0; id < witnesses.size(); id++) {
            check(witnesses.get(id).get() == strong[id], "a weak reference disagrees with the model", id);
            check(phantoms.get(id).refersTo(strong[id]), "a phantom reference disagrees with the model", id);
            for (int edge = 0; strong[id] != null && edge < EDGES; edge++)
                if (targets[id][edge] != NONE)
                    check(follow(strong[id], edge) == strong[targets[id][edge]], "an edge outlived its target", id);
            if (strong[id] != null) alive++;
        }
        return alive;
    }

    static void check(boolean holds, String otherwise, int id) {
        if (!holds) throw new AssertionError(otherwise + " at node " + id);
    }
}
