lesson:
  title: "Full collections: mark and compact"
  parts:
    - text: >
        A minor collection looks at the young generation only. When old has no room, a full collection looks at
        everything. Here a flag puts five arrays of 1.75 MiB side by side in old, which has 10 MiB. Two are then dropped.
      case: a full collection joins the holes in old
      ask: The two holes have 1.75 MiB each, and 1.25 MiB is left at the end. What does a request for 3 MiB do?
      choices:
        - It fails, since no hole is large enough
        - It sets off a minor collection, and then fits
        - It sets off a full collection, and then fits
      answer: 3
      show: collections
      then: >
        The collector marks all that can be reached from the roots: local variables, static fields and a few more. Then
        it slides the marked objects down and corrects every reference to them. The holes become one free stretch.
    - heading: What counts as garbage?
      text: Two nodes refer to each other. To help the collector, the program breaks that cycle before it drops them.
      case: breaking a cycle frees nothing that a root still reaches
      ask: Is the left node collected?
      choices: ["Yes", "No"]
      answer: 2
      then: References are not counted, so the cycle never mattered. Marking reaches the left node from the static list.
    - heading: The fix
      text: The program now leaves the cycle as it is, and cuts the path from the root.
      case: a cycle that nothing reaches is collected
      show: collections
      then: An object that marking does not reach is garbage, whatever refers to it.
  summary: >
    A full collection marks what is reachable and compacts it. Its cost grows with what is alive in the whole heap, so it
    is the slow one.

defaults:
  tags: [lesson]
  limits: {heap: 20m, young: 10m}
  flags: [-Xms20m]
  requires: {java: 17+, gc: serial}

cases:
  - name: a full collection joins the holes in old
    why: Serial collects old by mark and compact.
    flags: [-Xms20m, "-XX:PretenureSizeThreshold=1m", "-Xlog:gc::none"]
    program:
      java: |
        public class Holes {
            static final int SIZE = 1792 * 1024;

            public static void main(String[] args) {
                byte[] a = new byte[SIZE];
                byte[] b = new byte[SIZE];
                byte[] c = new byte[SIZE];
                byte[] d = new byte[SIZE];
                byte[] e = new byte[SIZE];
                b = null;
                d = null;
                byte[] wide = new byte[3 << 20];
                System.out.println("it fits");
            }
        }
    expect: {stdout: [Pause Full (Allocation Failure), it fits]}

  - name: breaking a cycle frees nothing that a root still reaches
    why: An object that a live thread can still reach is not collected (JLS 12.6.1).
    program:
      java: |
        import java.lang.ref.WeakReference;
        import java.util.*;

        public class Node {
            static final List<Node> open = new ArrayList<>();
            Node partner;

            public static void main(String[] args) {
                Node left = new Node(), right = new Node();
                left.partner = right;
                right.partner = left;
                open.add(left);
                WeakReference<Node> watch = new WeakReference<>(left);

                left.partner = right.partner = null;
                left = right = null;
                System.gc();
                System.out.println(watch.get() == null ? "collected" : "still there");
            }
        }
    expect: {stdout: still there}

  - name: a cycle that nothing reaches is collected
    why: An object that no live thread can reach is unreachable (JLS 12.6.1).
    program:
      java: |
        import java.lang.ref.WeakReference;
        import java.util.*;

        public class Node {
            static final List<Node> open = new ArrayList<>();
            Node partner;

            public static void main(String[] args) {
                Node left = new Node(), right = new Node();
                left.partner = right;
                right.partner = left;
                open.add(left);
                WeakReference<Node> watch = new WeakReference<>(left);

                open.remove(left);
                left = right = null;
                System.gc();
                System.out.println(watch.get() == null ? "collected" : "still there");
            }
        }
    expect: {stdout: collected}
