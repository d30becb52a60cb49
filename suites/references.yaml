# What references and finalisation do when the heap runs short.
defaults:
  tags: [heap, references, spec]
  limits: {heap: 16m}

cases:
  - name: softly held data never causes an error
    why: All soft references are cleared before an OutOfMemoryError is thrown (java.lang.ref.SoftReference).
    program:
      java: |
        import java.lang.ref.SoftReference;
        import java.util.*;
        public class SoftCache {
            public static void main(String[] args) {
                List<SoftReference<byte[]>> cache = new ArrayList<>();
                for (int i = 0; i < 1000; i++) cache.add(new SoftReference<>(new byte[64 * 1024]));
            }
        }

  - name: a soft reference is cleared by the time the error is thrown
    why: All soft references are cleared before an OutOfMemoryError is thrown (java.lang.ref.SoftReference).
    program:
      java: |
        import java.lang.ref.SoftReference;
        import java.util.*;
        public class LastResort {
            static final SoftReference<Object> soft = new SoftReference<>(new Object());
            static void fill() { for (List<byte[]> kept = new ArrayList<>();;) kept.add(new byte[64 * 1024]); }
            public static void main(String[] args) {
                try { fill(); } catch (OutOfMemoryError e) { System.out.println(soft.get() == null ? "cleared" : "kept"); }
            }
        }
    expect: {error: OutOfMemoryError, region: heap, stdout: cleared}

  - name: references to an object that is strongly held survive the error
    why: Only references to objects that are not strongly reachable are cleared (java.lang.ref).
    program:
      java: |
        import java.lang.ref.*;
        import java.util.*;
        public class Held {
            static final Object strong = new Object();
            static final Reference<Object> soft = new SoftReference<>(strong), weak = new WeakReference<>(strong);
            static void fill() { for (List<byte[]> kept = new ArrayList<>();;) kept.add(new byte[64 * 1024]); }
            public static void main(String[] args) {
                try { fill(); } catch (OutOfMemoryError e) { System.out.println(soft.get() == strong && weak.get() == strong ? "both kept" : "lost"); }
            }
        }
    expect: {error: OutOfMemoryError, region: heap, stdout: both kept}

  - name: weakly held data never causes an error
    why: A weak reference does not keep its referent from being reclaimed (java.lang.ref.WeakReference).
    program:
      java: |
        import java.lang.ref.WeakReference;
        import java.util.*;
        public class WeakCache {
            public static void main(String[] args) {
                List<WeakReference<byte[]>> cache = new ArrayList<>();
                for (int i = 0; i < 1000; i++) cache.add(new WeakReference<>(new byte[64 * 1024]));
            }
        }

  - name: a WeakHashMap whose values hold their keys leaks
    why: The map holds its values strongly (java.util.WeakHashMap).
    program:
      java: |
        import java.util.*;
        public class Backwards {
            static void fill() {
                for (Map<Object, Object[]> map = new WeakHashMap<>();;) { Object key = new Object(); map.put(key, new Object[] {key, new byte[32 * 1024]}); }
            }
            public static void main(String[] args) { fill(); }
        }
    expect: {error: OutOfMemoryError, region: heap, in: Backwards.fill}

  - name: references cleared under pressure reach their queue
    why: A cleared reference is enqueued then or later (java.lang.ref).
    program:
      java: |
        import java.lang.ref.*;
        import java.util.*;
        public class Queued {
            static final ReferenceQueue<Object> queue = new ReferenceQueue<>();
            static final Object[] references = {
                new SoftReference<>(new Object(), queue), new WeakReference<>(new Object(), queue), new PhantomReference<>(new Object(), queue)};
            static void fill() { for (List<byte[]> kept = new ArrayList<>();;) kept.add(new byte[64 * 1024]); }
            public static void main(String[] args) throws Exception {
                try { fill(); } catch (OutOfMemoryError e) { for (Object r : references) queue.remove(); }
                System.out.println("all three");
            }
        }
    expect: {error: OutOfMemoryError, region: heap, stdout: all three}

  - name: a finalizer runs before its object's storage is reused
    why: The JVM invokes the finalizer before it reclaims the storage (JLS 12.6).
    program:
      java: |
        import java.util.concurrent.CountDownLatch;
        public class Final {
            static final CountDownLatch finalized = new CountDownLatch(1);
            static Object kept;
            @SuppressWarnings({"deprecation", "removal"}) protected void finalize() { finalized.countDown(); }
            static void drop() { new Final(); }
            public static void main(String[] args) throws Exception {
                drop();
                while (!finalized.await(5, java.util.concurrent.TimeUnit.MILLISECONDS)) { kept = new byte[1 << 20]; System.gc(); }
                System.out.println("finalized");
            }
        }
    timeout: 10s
    expect: {stdout: finalized}

  - name: what a finished thread kept in a ThreadLocal is reclaimed
    why: A thread's copies are subject to collection after it goes away (java.lang.ThreadLocal).
    program:
      java: |
        import java.util.*;
        public class PerThread extends Thread {
            static final ThreadLocal<byte[]> scratch = new ThreadLocal<>();
            public void run() { scratch.set(new byte[400 * 1024]); }
            public static void main(String[] args) throws Exception {
                List<Thread> finished = new ArrayList<>();
                for (int i = 0; i < 80; i++) { Thread t = new PerThread(); t.start(); t.join(); finished.add(t); }
            }
        }

---
defaults:
  tags: [heap, references, hotspot]
  requires: {vm: [builtin, hotspot]}
  limits: {heap: 32m}

x-explicit: &explicit |
  import java.lang.ref.*;
  public class Explicit {
      public static void main(String[] args) throws Exception {
          Reference<Object> weak = new WeakReference<>(new Object()), soft = new SoftReference<>(new Object());
          for (int i = 0; i < 3; i++) { System.gc(); Thread.sleep(5); }
          System.out.println(weak.get() == null ? "weak cleared" : "weak kept");
          System.out.println(soft.get() == null ? "soft cleared" : "soft kept");
      }
  }

cases:
  - name: System.gc clears weak references and spares soft ones
    why: On HotSpot it runs a full collection, which keeps soft references while there is room.
    program: {java: *explicit}
    expect: {stdout: [weak cleared, soft kept]}

  - name: DisableExplicitGC makes System.gc do nothing
    why: That is HotSpot's flag.
    requires: {vm: [builtin, hotspot], gc: [serial, parallel, g1]}
    flags: [-XX:+DisableExplicitGC]
    program: {java: *explicit}
    expect: {stdout: [weak kept, soft kept]}

  - name: SoftRefLRUPolicyMSPerMB=0 lets idle soft references go
    why: HotSpot keeps an unused soft reference for that many milliseconds for each free megabyte.
    flags: [-XX:SoftRefLRUPolicyMSPerMB=0]
    program: {java: *explicit}
    expect: {stdout: [weak cleared, soft cleared]}

  - name: the array-length limit does not cost the program its soft references
    why: HotSpot refuses such an array without collecting.
    program:
      java: |
        import java.lang.ref.SoftReference;
        public class Spared {
            public static void main(String[] args) {
                SoftReference<Object> soft = new SoftReference<>(new Object());
                try { System.out.println(new int[Integer.MAX_VALUE].length); }
                catch (OutOfMemoryError e) { System.out.println(soft.get() == null ? "cleared" : "spared"); }
            }
        }
    expect: {error: OutOfMemoryError, region: none, stdout: spared}
