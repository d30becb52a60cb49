// flags: -Xms8m -Xmx40m -Xmn4m -XX:PretenureSizeThreshold=1m -XX:+UseSerialGC
// stress: 0
import java.lang.management.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** Where objects go, how the heap grows and shrinks, and what becomes of references. */
public class Generations {
    static MemoryPoolMXBean old;
    static Object kept, garbage;
    static final BlockingQueue<Object> finalized = new LinkedBlockingQueue<>();

    static class Phoenix {
        final int[] ashes = {42};

        @Override
        protected void finalize() {
            finalized.add(this);
        }
    }

    public static void main(String[] args) throws Exception {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
            if (pool.getName().equals("Tenured Gen")) old = pool;
        report("a large array starts in old", oldGrowth(() -> kept = new byte[2 << 20]) >= 2 << 20);
        report("a small array does not", oldGrowth(() -> kept = new byte[200_000]) == 0);
        report("what overflows the survivor space is promoted at once", oldGrowth(() -> {
            kept = new byte[600_000];
            collectYoung();
        }) >= 600_000);
        growth();
        references();
        promotionFailure();
    }

    static void report(String rule, boolean holds) {
        System.out.println(rule + ": " + holds);
    }

    static long oldGrowth(Runnable action) {
        kept = null;
        System.gc();
        long before = old.getUsage().getUsed();
        action.run();
        return old.getUsage().getUsed() - before;
    }

    static void collectYoung() {
        var witness = new WeakReference<>(new Object());
        while (!witness.refersTo(null)) garbage = new byte[4096];
    }

    static void growth() {
        kept = new byte[12 << 20];
        System.gc();
        MemoryUsage usage = old.getUsage();
        System.out.println("free after growing: " + Math.round(100 - 100.0 * usage.getUsed() / usage.getCommitted()) + "%");
        kept = null;
        for (int i = 0; i < 5; i++) System.gc();
        report("old shrinks to its first size", old.getUsage().getCommitted() < old.getUsage().getInit() + 200_000);
    }

    static void references() throws Exception {
        var queue = new ReferenceQueue<Object>();
        var soft = new SoftReference<>(new byte[20 << 20], queue);
        System.gc();
        report("a soft reference survives System.gc()", soft.get() != null);
        kept = new byte[20 << 20];
        report("and gives way to an allocation", queue.remove() == soft && soft.get() == null);
        kept = new Phoenix();
        var weak = new WeakReference<>(kept);
        var phantom = new PhantomReference<>(kept, queue);
        kept = null;
        System.gc();
        kept = finalized.take();
        report("a finalizer gets its object whole", ((Phoenix) kept).ashes[0] == 42);
        report("after weak and before phantom references", weak.get() == null && phantom.refersTo(kept));
        kept = null;
        Reference<?> enqueued;
        do System.gc(); while ((enqueued = queue.remove(10)) == null);
        report("and only once", enqueued == phantom && finalized.isEmpty());
    }

    /** Old fills quietly, so the young collection that finds it full has not been expecting that. */
    static void promotionFailure() {
        for (int i = 0; i < 60; i++) collectYoung();
        kept = new byte[(int) (old.getUsage().getMax() - old.getUsage().getUsed()) - 1_500_000];
        var list = new LinkedList<int[]>();
        var hashes = new int[3000];
        for (int i = 0; i < hashes.length; i++) {
            list.add(new int[200]);
            list.getLast()[199] = i;
            hashes[i] = list.getLast().hashCode();
        }
        collectYoung();
        int i = 0;
        for (int[] each : list) if (each[199] == i && each.hashCode() == hashes[i]) i++;
        report("a failed promotion loses nothing", i == hashes.length);
    }
}
