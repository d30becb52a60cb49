# Each case runs a Java program under limits, injects faults into it, and says what must happen.
cases:
  - name: the cache drops its entries when the heap is full
    why: A cache must give memory back instead of ending the program.

    # Inline source. For your own code, use `files: [src/Cache.java]`, or `classpath: [app.jar]` with `main: pkg.Main`.
    program:
      java: |
        import java.util.*;

        public class Cache {
            static final Map<Integer, byte[]> entries = new HashMap<>();

            static void put(int key) {
                entries.put(key, new byte[256 * 1024]);
            }

            public static void main(String[] args) {
                for (int key = 1; key <= 10; key++) {
                    try {
                        put(key);
                    } catch (OutOfMemoryError e) {
                        entries.clear();
                        System.out.println("dropped the cache at " + key);
                    }
                }
                System.out.println("done");
            }
        }

    # Also young, stack, metaspace, permgen and direct.
    limits: {heap: 32m}

    faults:
      - exhaust: heap                     # or stack, metaspace, direct, intern
        at: {method: Cache.put, call: 5}  # or {line: Cache.java:7}; the default is entry to main
        leave: 64k                        # the room that stays free

    expect:
      error: OutOfMemoryError             # or StackOverflowError, or none
      region: heap                        # the region that really ran out
      in: Cache.put                       # on the stack at the throw
      caught: true
      stdout: [dropped the cache at 5, done]
