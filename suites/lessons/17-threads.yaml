lesson:
  title: Unable to create native thread
  parts:
    - text: >
        Each thread needs a stack, which is native memory, and systems limit both memory and threads. This program runs
        300 jobs. To spare your machine, Spillway plays a system that refuses the 200th thread.
      case: a pool for each job runs out of threads
      ask: Each job has finished before the next one starts. What happens?
      choices:
        - It finishes, with one worker alive at a time
        - StackOverflowError
        - OutOfMemoryError, although the heap has room
      answer: 3
      then: >
        A pool's thread waits for more work until the pool is shut down, and a living thread is a root. The error comes
        from `Thread.start`. It is the one way in which a stack gives OutOfMemoryError, and a larger `-Xmx` does not help.
    - heading: The fix
      case: one pool runs every job on one thread
  summary: Share pools, bound their size, and shut them down. For this error, count the threads and see who made them.

defaults:
  tags: [lesson]
  limits: {heap: 16m, stack: 256k}
  requires: {java: 17+}

cases:
  - name: a pool for each job runs out of threads
    why: If there is no memory for a new thread's stack, the JVM throws OutOfMemoryError (JVMS 2.5.2).
    program:
      java: |
        import java.util.concurrent.*;

        public class Jobs {
            public static void main(String[] args) throws Exception {
                try {
                    for (int job = 0; job < 300; job++) {
                        ExecutorService pool = Executors.newFixedThreadPool(1);
                        pool.submit(Thread::yield).get();
                    }
                } finally {
                    System.out.println(Thread.activeCount() + " threads are alive");
                    System.exit(0);
                }
            }
        }
    faults: [{fail: native, request: 200}]
    expect: {error: OutOfMemoryError, region: native, in: java.lang.Thread.start, stdout: 200 threads are alive}

  - name: one pool runs every job on one thread
    why: A fixed pool reuses its threads (java.util.concurrent.Executors).
    program:
      java: |
        import java.util.concurrent.*;

        public class Jobs {
            public static void main(String[] args) throws Exception {
                ExecutorService pool = Executors.newFixedThreadPool(1);
                try {
                    for (int job = 0; job < 300; job++) {
                        pool.submit(Thread::yield).get();
                    }
                } finally {
                    System.out.println("only " + Thread.activeCount() + " threads are alive");
                    pool.shutdown();
                }
            }
        }
    expect: {stdout: only 2 threads are alive}
