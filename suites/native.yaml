# Native memory: threads' stacks and Unsafe's blocks. Each request is larger than any address space, so none of these
# cases puts the machine under strain.
defaults:
  tags: [native, hotspot]
  requires: {vm: [builtin, hotspot]}
  limits: {heap: 32m, direct: 1m}
  expect: {error: OutOfMemoryError, region: native, caught: true}

x-blocks: &blocks |
  import java.lang.reflect.Field;
  import sun.misc.Unsafe;
  public class Blocks {
      public static void main(String[] args) throws Exception {
          Field field = Unsafe.class.getDeclaredField("theUnsafe");
          field.setAccessible(true);
          Unsafe unsafe = (Unsafe) field.get(null);
          long block = unsafe.allocateMemory(16), size = Long.parseLong(args[1]);
          unsafe.putInt(block, 4242);
          try {
              if (args[0].equals("grow")) block = unsafe.reallocateMemory(block, size);
              else for (int i = 0; i < 100; i++) unsafe.freeMemory(unsafe.allocateMemory(size));
          } catch (OutOfMemoryError e) {
              System.out.println("refused");
          }
          System.out.println(unsafe.getInt(block));
      }
  }

cases:
  - name: a thread whose stack cannot be had fails in start
    why: If there is no memory for a new thread's stack, the JVM throws OutOfMemoryError (JVMS 2.5.2); the message is HotSpot's.
    program:
      java: |
        public class Vast {
            public static void main(String[] args) { new Thread(null, null, "vast", 1L << 50).start(); }
        }
    expect: {message: unable to create native thread, in: java.lang.Thread.start, thread: main, caught: false}
    overrides: [{when: {java: "=8"}, expect: {message: unable to create new native thread}}]

  - name: a thread that could not start never runs, and others still can
    why: HotSpot leaves nothing of the thread behind.
    program:
      java: |
        public class Stillborn implements Runnable {
            public void run() { System.out.println(Thread.currentThread().getName()); }
            public static void main(String[] args) throws Exception {
                Thread vast = new Thread(null, new Stillborn(), "vast", 1L << 50);
                try { vast.start(); } catch (OutOfMemoryError e) { System.out.println(vast.isAlive() ? "alive" : "never ran"); }
                vast.join();
                new Thread(new Stillborn(), "modest").start();
            }
        }
    expect: {stdout: [never ran, modest]}

  - name: a pool whose worker cannot start passes the error to the submitter
    why: HotSpot throws in the thread that calls start.
    program:
      java: |
        import java.util.concurrent.*;
        public class Pool implements ThreadFactory, Runnable {
            public Thread newThread(Runnable task) { return new Thread(null, task, "worker", 1L << 50); }
            public void run() {}
            public static void main(String[] args) {
                ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1, new Pool());
                try { pool.execute(new Pool()); } catch (OutOfMemoryError e) { System.out.println(pool.getPoolSize() == 0 ? "no worker" : "a ghost"); }
            }
        }
    expect: {in: java.util.concurrent.ThreadPoolExecutor.execute, stdout: no worker}

  - name: finished threads give their stacks back
    why: HotSpot frees a thread's stack when it ends; these would need 200 GiB together.
    program:
      java: |
        public class Relay {
            public static void main(String[] args) throws Exception {
                for (int i = 0; i < 800; i++) { Thread t = new Thread(null, null, "leg", 256 << 20); t.start(); t.join(); }
            }
        }
    expect: {error: none, region: ~, caught: ~}

  - name: an Unsafe block that cannot be had is an error of native memory
    why: HotSpot throws OutOfMemoryError when malloc fails, and names the size since 17.
    program: {java: *blocks, args: [allocate, "1125899906842624"]}
    expect: {message: Unable to allocate 1125899906842624 bytes, stdout: refused}
    overrides: [{when: {java: 8-11}, expect: {message: ~}}]

  - name: an Unsafe block that cannot grow keeps its contents
    why: HotSpot leaves the old block alone when realloc fails.
    program: {java: *blocks, args: [grow, "1125899906842624"]}
    expect: {stdout: [refused, "4242"]}

  - name: Unsafe blocks count against neither the direct limit nor the heap
    why: HotSpot takes them straight from malloc.
    program: {java: *blocks, args: [allocate, "67108864"]}
    expect: {error: none, region: ~, caught: ~, stdout: "4242"}
