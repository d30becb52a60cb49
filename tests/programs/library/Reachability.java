// flags: -Xmx32m -XX:+UseSerialGC
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.Semaphore;

/** The library's uses of references: finalizers, cleaners, weak maps and class values. */
public class Reachability {
    static final Semaphore finished = new Semaphore(0);
    static volatile Object revived;

    static class Reviving implements Cloneable {
        @SuppressWarnings("deprecation")
        protected void finalize() {
            revived = this;
            finished.release();
            throw new IllegalStateException("ignored");
        }

        static void makeTwo() throws Exception { new Reviving().clone(); }
    }

    static void collectUntil(int releases) throws Exception {
        do System.gc();
        while (!finished.tryAcquire(releases, 50, java.util.concurrent.TimeUnit.MILLISECONDS));
    }

    static Reference<Object> dropped(java.util.function.Function<Object, Reference<Object>> make) { return make.apply(new Object()); }

    public static void main(String[] args) throws Exception {
        Reviving.makeTwo();
        collectUntil(2);
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> phantom = new PhantomReference<>(revived, queue);
        revived = null;
        Reference<?> enqueued;
        do System.gc(); // the finalizer's thread may hold the object a little longer
        while ((enqueued = queue.remove(50)) == null);
        System.out.println("finalized once: " + (enqueued == phantom) + " " + finished.availablePermits());

        Cleaner.create().register(new Object(), finished::release);
        collectUntil(1);
        System.out.println("cleaned");

        Reference<Object> soft = dropped(SoftReference::new), weak = dropped(o -> new WeakReference<>(o, queue));
        Map<Object, String> map = new WeakHashMap<>(Map.of(args, "kept", new Object(), "dropped"));
        System.gc();
        System.out.println(List.of(queue.remove() == weak, soft.refersTo(null), map.containsValue("dropped"), map.get(args)));
        try {
            System.out.println(new long[5 << 20].length);
        } catch (OutOfMemoryError full) {
            System.out.println(full.getMessage() + ", soft reference cleared: " + soft.refersTo(null));
        }

        ClassValue<String> names = new ClassValue<>() {
            protected String computeValue(Class<?> type) { return type.getSimpleName(); }
        };
        System.out.println(names.get(int[].class) + names.get(Reviving.class));
    }
}
