lesson:
  title: "Java heap space: a leak"
  parts:
    - text: >
        The collector frees what is unreachable, not what is unneeded. This server handles 2,000 requests, one at a time.
      case: a leak fails in innocent code
      ask: Which line will the stack trace blame?
      choices:
        - Line 7, which makes the page
        - Line 12, which makes the session
        - None, since every request cleans up after itself
      answer: 1
      then: >
        Line 7 is innocent: its page is garbage a moment later. It is only the largest request, so it is the first that
        does not fit.

        The diagnosis asks who holds the memory instead. `open` is a static field, so it is a root, and the key that is
        removed is an `Integer`, which never equals the `Long` that was put.
    - heading: The fix
      case: removing the entry ends the leak
  summary: >
    A stack trace shows the last straw. To find a leak, look for the largest holder and its path from a root:
    `spillway explain -- JAVA-ARGS` does that for any program.
  exercise:
    task: Server.java runs out of heap. Find what holds the memory, and make it serve all of its requests in 8 MiB.
    broken: a leak fails in innocent code
    check: removing the entry ends the leak

defaults:
  tags: [lesson]
  limits: {heap: 8m}
  flags: [-Xms8m]

cases:
  - name: a leak fails in innocent code
    why: A reachable object is never collected (JLS 12.6.1).
    program:
      java: |
        import java.util.*;

        public class Server {
            static final Map<Long, byte[]> open = new HashMap<>();

            static int render(byte[] session) {
                byte[] page = Arrays.copyOf(session, 100 * 1024);
                return page.length;
            }

            static void handle(int id) {
                byte[] session = new byte[8 * 1024];
                open.put((long) id, session);
                render(session);
                open.remove(id);
            }

            public static void main(String[] args) {
                for (int id = 0; id < 2000; id++) handle(id);
                System.out.println("served 2000 requests");
            }
        }
    expect: {error: OutOfMemoryError, region: heap, in: Server.render}

  - name: removing the entry ends the leak
    why: The storage of unreachable objects is reclaimed (JVMS 2.5.3).
    program:
      java: |
        import java.util.*;

        public class Server {
            static final Map<Long, byte[]> open = new HashMap<>();

            static int render(byte[] session) {
                byte[] page = Arrays.copyOf(session, 100 * 1024);
                return page.length;
            }

            static void handle(int id) {
                byte[] session = new byte[8 * 1024];
                open.put((long) id, session);
                render(session);
                open.remove((long) id);
            }

            public static void main(String[] args) {
                for (int id = 0; id < 2000; id++) handle(id);
                System.out.println("served 2000 requests");
            }
        }
    expect: {stdout: served 2000 requests}
