lesson:
  title: Direct buffers and DisableExplicitGC
  parts:
    - text: >
        A direct buffer is a small object in the heap that owns a large block outside it. This program uses 20 buffers
        of 1 MiB, one at a time, and keeps none. Direct memory is limited to 4 MiB.

        It runs with `-XX:+DisableExplicitGC`, which tuning guides often recommend.
      case: without System.gc, dead buffers fill direct memory
      ask: What happens?
      choices:
        - It finishes, since each buffer is freed when `send` returns
        - It finishes, since the JVM collects when direct memory is full
        - OutOfMemoryError, although no buffer is in use
      answer: 3
      then: >
        Tutorials say that the collector does not manage direct memory. In fact nothing else does: a block is freed after
        its buffer is collected. The heap is nearly empty, so no collection comes by itself. The class library asks for
        one with `System.gc()`, and the flag turns that call off.
    - heading: One fix is to drop the flag
      case: a collection frees dead buffers
      show: collections
    - heading: A better one is to reuse the buffer
      case: one buffer needs no collection
  summary: >
    Direct memory has its own limit, `-XX:MaxDirectMemorySize`, and only a collection frees it. Allocate direct buffers
    rarely, and reuse them.
  exercise:
    task: Make Sender.java send its 20 messages within 4 MiB of direct memory, with System.gc() turned off.
    broken: without System.gc, dead buffers fill direct memory
    check: one buffer needs no collection

defaults:
  tags: [lesson]
  limits: {heap: 32m, direct: 4m}
  flags: [-Xms32m, "-XX:+DisableExplicitGC"]
  program:
    java: |
      import java.nio.ByteBuffer;

      public class Sender {
          static void send(int message) {
              ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
              buffer.putInt(0, message);
          }

          public static void main(String[] args) {
              for (int message = 0; message < 20; message++) send(message);
              System.out.println("sent 20 messages");
          }
      }

cases:
  - name: without System.gc, dead buffers fill direct memory
    why: java.nio.Bits.reserveMemory relies on System.gc() to find dead buffers.
    expect: {error: OutOfMemoryError, region: direct, in: Sender.send}

  - name: a collection frees dead buffers
    why: A buffer's cleaner frees its block once the buffer is unreachable.
    flags: [-Xms32m]
    expect: {stdout: sent 20 messages}

  - name: one buffer needs no collection
    why: Only allocateDirect counts against the limit.
    program:
      java: |
        import java.nio.ByteBuffer;

        public class Sender {
            static final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);

            static void send(int message) {
                buffer.putInt(0, message);
            }

            public static void main(String[] args) {
                for (int message = 0; message < 20; message++) send(message);
                System.out.println("sent 20 messages");
            }
        }
    expect: {stdout: sent 20 messages}
