# Direct buffers. The class library waits half a second before each refusal, so these cases are slow on a stock JVM.
defaults:
  tags: [direct, spec]
  limits: {heap: 32m, direct: 4m}
  expect: {error: OutOfMemoryError, region: direct, caught: true}

cases:
  - name: kept buffers run out of direct memory
    why: A direct buffer's contents may lie outside the heap (java.nio.ByteBuffer), and have a limit of their own.
    program:
      java: |
        import java.nio.ByteBuffer;
        import java.util.*;
        public class Hoard {
            public static void main(String[] args) {
                for (List<ByteBuffer> kept = new ArrayList<>(); kept.size() < 64; ) kept.add(ByteBuffer.allocateDirect(256 * 1024));
            }
        }
    expect: {in: java.nio.ByteBuffer.allocateDirect, caught: false, stderr: java.lang.OutOfMemoryError}

  - name: a slice keeps its whole buffer's memory
    why: A slice shares the content of the buffer that it came from (java.nio.ByteBuffer.slice).
    program:
      java: |
        import java.nio.*;
        import java.util.*;
        public class Slivers {
            public static void main(String[] args) {
                for (List<ByteBuffer> kept = new ArrayList<>(); kept.size() < 16; ) {
                    ByteBuffer whole = ByteBuffer.allocateDirect(1 << 20);
                    whole.limit(1);
                    kept.add(whole.slice());
                }
            }
        }
    expect: {caught: false}

  - name: with direct memory full, frames can still be built on the heap
    why: Heap buffers are ordinary arrays (java.nio.ByteBuffer.allocate).
    program:
      java: |
        import java.nio.ByteBuffer;
        public class Frames {
            static ByteBuffer frame(int size) {
                try { return ByteBuffer.allocateDirect(size); } catch (OutOfMemoryError e) { return ByteBuffer.allocate(size); }
            }
            public static void main(String[] args) { System.out.println(frame(8192).isDirect() ? "direct" : "fell back"); }
        }
    faults: [{exhaust: direct, leave: 4k, until: exit}]
    expect: {in: Frames.frame, stdout: fell back}

  - name: a refused buffer leaves earlier ones intact, and can be had once they are dropped
    why: A buffer's memory lives as long as the buffer and no longer (java.nio.ByteBuffer).
    program:
      java: |
        import java.nio.ByteBuffer;
        public class Swap {
            static ByteBuffer held = ByteBuffer.allocateDirect(3 << 20).putInt(64, 4242);
            public static void main(String[] args) {
                try { ByteBuffer.allocateDirect(3 << 20); } catch (OutOfMemoryError e) { System.out.println(held.getInt(64)); }
                held = null;
                System.out.println(ByteBuffer.allocateDirect(3 << 20).getInt(64) == 0 ? "fresh" : "stale");
            }
        }
    expect: {stdout: ["4242", fresh]}

  - name: running out of direct memory in a worker ends only that thread
    why: An uncaught error ends its own thread (JLS 11.3).
    program:
      java: |
        import java.nio.ByteBuffer;
        public class Reader extends Thread {
            Reader() { super("reader"); }
            public void run() { ByteBuffer.allocateDirect(8 << 20); }
            public static void main(String[] args) throws Exception {
                Thread t = new Reader(); t.start(); t.join();
                System.out.println(ByteBuffer.allocateDirect(2048).capacity());
            }
        }
    expect: {thread: reader, caught: false, exit: 0, stdout: "2048"}

  - name: running out of direct memory in an initialiser ruins the class
    why: An Error is not wrapped in ExceptionInInitializerError, and the class is erroneous for good (JLS 12.4.2).
    program:
      java: |
        import java.nio.ByteBuffer;
        public class Shared {
            static class Arena { static final ByteBuffer MEMORY = ByteBuffer.allocateDirect(8 << 20); }
            public static void main(String[] args) {
                try { Arena.MEMORY.get(); } catch (OutOfMemoryError e) { System.out.println("unwrapped"); }
                try { Arena.MEMORY.get(); } catch (NoClassDefFoundError e) { System.out.println("ruined"); }
            }
        }
    expect: {in: Shared$Arena.<clinit>, stdout: [unwrapped, ruined]}

  - name: direct buffers larger than the heap take none of it
    why: A direct buffer's contents lie outside the heap (java.nio.ByteBuffer).
    limits: {heap: 16m, direct: 32m}
    program:
      java: |
        public class Outside {
            public static void main(String[] args) { System.out.println(java.nio.ByteBuffer.allocateDirect(24 << 20).capacity()); }
        }
    expect: {error: none, region: ~, caught: ~, stdout: "25165824"}

  - name: a full heap fails a direct buffer as an error of the heap
    why: The buffer itself is an object on the heap (JVMS 2.5.3).
    limits: {heap: 16m}
    program:
      java: |
        import java.nio.ByteBuffer;
        public class Handles {
            static final ByteBuffer[] kept = new ByteBuffer[50000];
            static void take(int i) { kept[i] = ByteBuffer.allocateDirect(1); }
            public static void main(String[] args) { for (int i = 0; i < kept.length; i++) take(i); }
        }
    faults: [{exhaust: heap, at: {method: Handles.take, call: 2}}]
    expect: {region: heap, in: Handles.take, caught: false}

---
defaults:
  tags: [direct, hotspot]
  requires: {vm: [builtin, hotspot]}
  limits: {heap: 32m, direct: 4m}

x-exact: &exact |
  import java.nio.ByteBuffer;
  public class Exact {
      static ByteBuffer all;
      public static void main(String[] args) {
          all = ByteBuffer.allocateDirect(args.length > 0 ? Integer.parseInt(args[0]) : (int) Runtime.getRuntime().maxMemory());
          System.out.println("all of it fits");
          ByteBuffer.allocateDirect(1);
      }
  }
x-discard: &discard |
  public class Discard {
      public static void main(String[] args) { for (int i = 0; i < 24; i++) java.nio.ByteBuffer.allocateDirect(1 << 20); }
  }

cases:
  - name: MaxDirectMemorySize counts capacity to the byte
    why: That is how HotSpot's class library keeps the limit, and its message gives the figures since 17.
    limits: {direct: 3m}
    program: {java: *exact, args: ["3145728"]}
    expect:
      error: OutOfMemoryError
      region: direct
      message: "Cannot reserve 1 bytes of direct buffer memory (allocated: 3145728, limit: 3145728)"
      stdout: all of it fits
      stderr: "OutOfMemoryError: Cannot reserve 1 bytes of direct buffer memory"
    overrides: [{when: {java: 8-11}, expect: {message: &old Direct buffer memory, stderr: *old}}]

  - name: the direct limit defaults to the heap's size
    why: On HotSpot it is Runtime.maxMemory unless the flag is given.
    limits: {heap: 16m, direct: ~}
    program: {java: *exact}
    expect: {error: OutOfMemoryError, region: direct, stdout: all of it fits}

  - name: a direct limit of zero allows only empty buffers
    why: On HotSpot an explicit 0 is a limit and not the default.
    limits: {direct: ~}
    flags: [-XX:MaxDirectMemorySize=0]
    program: {java: *exact, args: ["0"]}
    expect: {error: OutOfMemoryError, region: direct, stdout: all of it fits}

  - name: discarded buffers never run out of direct memory
    why: HotSpot's class library calls System.gc and waits for cleaners before it refuses.
    program: {java: *discard}

  - name: DisableExplicitGC makes discarded buffers run out of direct memory
    why: On HotSpot only a collection frees a buffer, and the class library can no longer ask for one.
    requires: {vm: [builtin, hotspot], gc: [serial, parallel, g1]}
    flags: [-XX:+DisableExplicitGC]
    program: {java: *discard}
    expect: {error: OutOfMemoryError, region: direct}

  - name: a buffer can be had as soon as the pressure ends, even with no collection
    why: On HotSpot a buffer's cleaner returns its memory at once.
    flags: [-XX:+DisableExplicitGC]
    program:
      java: |
        import java.nio.ByteBuffer;
        public class Prompt {
            public static void main(String[] args) {
                try { ByteBuffer.allocateDirect(1); } catch (OutOfMemoryError e) { System.out.println(ByteBuffer.allocateDirect(4 << 20).capacity()); }
            }
        }
    faults: [{exhaust: direct}]
    expect: {error: OutOfMemoryError, region: direct, stdout: "4194304"}

  - name: writing a heap buffer to a channel needs direct memory
    why: Up to 21, HotSpot's class library copies it into a temporary direct buffer.
    requires: {java: 8-21}
    program:
      java: |
        import java.io.FileOutputStream;
        import java.nio.ByteBuffer;
        public class Hidden {
            public static void main(String[] args) throws Exception {
                try (FileOutputStream out = new FileOutputStream("data")) { out.getChannel().write(ByteBuffer.allocate(6 << 20)); }
            }
        }
    expect: {error: OutOfMemoryError, region: direct, in: sun.nio.ch.FileChannelImpl.write}

  - name: a mapped file does not count against the direct limit
    why: HotSpot's class library keeps mapped buffers in a pool of their own.
    program:
      java: |
        import java.io.RandomAccessFile;
        import java.nio.channels.FileChannel.MapMode;
        public class Mapped {
            public static void main(String[] args) throws Exception {
                try (RandomAccessFile file = new RandomAccessFile("data", "rw")) {
                    System.out.println(file.getChannel().map(MapMode.READ_WRITE, 0, 8 << 20).put(0, (byte) 1).capacity());
                }
            }
        }
    expect: {stdout: "8388608"}

  - name: the direct pool's bean counts buffers and their capacity
    why: HotSpot reports them through BufferPoolMXBean.
    program:
      java: |
        import java.lang.management.*;
        import java.nio.ByteBuffer;
        public class Counted {
            static ByteBuffer[] kept;
            public static void main(String[] args) {
                for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
                    if (!pool.getName().equals("direct")) continue;
                    long count = pool.getCount(), used = pool.getMemoryUsed();
                    kept = new ByteBuffer[] {ByteBuffer.allocateDirect(1000), ByteBuffer.allocateDirect(234)};
                    System.out.printf("%d buffers, %d bytes.", pool.getCount() - count, pool.getMemoryUsed() - used);
                }
            }
        }
    expect: {stdout: "2 buffers, 1234 bytes."}
