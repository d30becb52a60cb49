import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;

/** Reads the Serial collector's pools. As a program, prints their greatest sizes in KiB, or with "committed" their present ones. */
public class Pools {
    private static Object garbage;

    static MemoryPoolMXBean pool(String name) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals(name)) return pool;
        }
        throw new AssertionError("no pool is called " + name);
    }

    static GarbageCollectorMXBean collector(String name) {
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (collector.getName().equals(name)) return collector;
        }
        throw new AssertionError("no collector is called " + name);
    }

    /** Makes garbage until this collector has run once more. */
    static void provoke(GarbageCollectorMXBean collector) {
        for (long before = collector.getCollectionCount(); collector.getCollectionCount() == before; ) {
            garbage = new byte[8 * 1024];
        }
    }

    private static long size(String pool, boolean committed) {
        MemoryUsage usage = pool(pool).getUsage();
        return (committed ? usage.getCommitted() : usage.getMax()) / 1024;
    }

    public static void main(String[] args) {
        boolean committed = args.length > 0;
        System.out.printf("eden %d, survivor %d, old %d, maxMemory %d.%n", size("Eden Space", committed),
                size("Survivor Space", committed), size("Tenured Gen", committed), Runtime.getRuntime().maxMemory());
    }
}
