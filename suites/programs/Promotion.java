import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryPoolMXBean;

/** Keeps arrays alive and prints which young collection moves them to the old generation. Arguments: how many, and the KiB in each. */
public class Promotion {
    private static final int PATIENCE = 20;
    private static byte[][] kept;

    public static void main(String[] args) {
        int count = Integer.parseInt(args[0]), bytes = Integer.parseInt(args[1]) * 1024;
        MemoryPoolMXBean old = Pools.pool("Tenured Gen");
        GarbageCollectorMXBean young = Pools.collector("Copy");
        old.getUsage();
        System.gc(); // empties the young generation
        long promoted = old.getUsage().getUsed() + count * bytes / 2;
        kept = new byte[count][bytes];
        int collections = 0;
        while (old.getUsage().getUsed() < promoted && collections++ < PATIENCE) Pools.provoke(young);
        if (collections == 0) System.out.println("born old");
        else if (collections > PATIENCE) System.out.println("never promoted");
        else System.out.printf("promoted by collection %d.%n", collections);
    }
}
