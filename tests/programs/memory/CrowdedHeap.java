// flags: -Xmx6m -Xmn4m -XX:SurvivorRatio=2 -XX:+UseSerialGC
// stress: 4999
import java.util.*;

/** More lives than old can hold, so each full collection spreads objects of every size over all the spaces. */
public class CrowdedHeap {
    static final class Node {
        final int number, hash = hashCode();
        final int[] contents;
        final String name;
        Node friend;
        int friendNumber;

        Node(int number, int length) {
            this.number = number;
            name = Integer.toString(number).intern();
            contents = new int[length];
            Arrays.fill(contents, number);
        }

        boolean isIntact() {
            for (int value : contents) if (value != number) return false;
            return hash == hashCode() && name.intern() == name && (friend == null || friend.number == friendNumber);
        }
    }

    static final Node[] nodes = new Node[20000];
    static final Random random = new Random(Long.getLong("seed", 1));
    static int made;

    /** Mostly far less than a card, sometimes a few cards, and rarely hundreds. */
    static int length() { return random.nextInt(random.nextInt(200) == 0 ? 60000 : random.nextInt(8) == 0 ? 400 : 20); }

    static void fill() {
        try {
            for (int i = 0; ; i = (i + 1) % nodes.length) {
                if (nodes[i] == null || nodes[i].contents.length < 100) nodes[i] = new Node(made++, length());
                Node older = nodes[random.nextInt(nodes.length)];
                if (older == null) continue;
                older.friend = nodes[i];
                older.friendNumber = nodes[i].number;
            }
        } catch (OutOfMemoryError full) {
            return;
        }
    }

    public static void main(String[] args) {
        int damaged = new Node(0, length()).isIntact() ? 0 : 1;
        for (int round = 0; round < 20; round++) {
            fill();
            int oneIn = 2 + random.nextInt(10);
            for (int i = 0; i < nodes.length; i++) {
                if (nodes[i] == null) continue;
                if (!nodes[i].isIntact()) damaged++;
                if (random.nextInt(oneIn) == 0) nodes[i] = nodes[i].friend = null;
            }
        }
        Arrays.fill(nodes, null);
        System.out.println("damaged: " + damaged);
    }
}
