lesson:
  title: "StackOverflowError: recursion"
  parts:
    - text: This recursion is correct, and would end. The list has 50,000 links, and the stack has 256 KiB.
      case: a recursion as deep as its data overflows
      ask: What happens?
      choices:
        - It prints the length, since the stack grows as needed
        - It prints the length, since the JVM turns the recursion into a loop
        - StackOverflowError
      answer: 3
      then: >
        A thread's stack gets its size when the thread starts, and the JVM keeps a frame for every call. A stack trace
        would show one line a thousand times. The diagnosis folds it, and tells deep data, with a different object in
        each frame, from calls that go round in a circle.
    - heading: The fix
      case: a loop needs one frame
  summary: >
    Recursion is safe if its depth is small for every input, as in a balanced tree. If the depth follows the size of the
    input, use a loop. A larger `-Xss` only moves the limit.
  exercise:
    task: Make Chain.java print the length of its list within a stack of 256 KiB.
    broken: a recursion as deep as its data overflows
    check: a loop needs one frame

defaults:
  tags: [lesson]
  limits: {heap: 8m, stack: 256k}

cases:
  - name: a recursion as deep as its data overflows
    why: A thread that needs a larger stack than is permitted gets StackOverflowError (JVMS 2.5.2).
    program:
      java: |
        public class Chain {
            Chain next;

            static int length(Chain link) {
                if (link == null) return 0;
                return 1 + length(link.next);
            }

            public static void main(String[] args) {
                Chain first = null;
                for (int i = 0; i < 50_000; i++) {
                    Chain link = new Chain();
                    link.next = first;
                    first = link;
                }
                System.out.println("length " + length(first));
            }
        }
    expect: {error: StackOverflowError, region: stack, in: Chain.length}

  - name: a loop needs one frame
    why: A frame is created only when a method is invoked (JVMS 2.6).
    program:
      java: |
        public class Chain {
            Chain next;

            static int length(Chain link) {
                int length = 0;
                for (; link != null; link = link.next) length++;
                return length;
            }

            public static void main(String[] args) {
                Chain first = null;
                for (int i = 0; i < 50_000; i++) {
                    Chain link = new Chain();
                    link.next = first;
                    first = link;
                }
                System.out.println("length " + length(first));
            }
        }
    expect: {stdout: length 50000}
