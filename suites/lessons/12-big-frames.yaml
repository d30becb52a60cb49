lesson:
  title: "StackOverflowError: big frames"
  parts:
    - text: >
        This recursion is only 1,000 calls deep, and `-Xint` keeps a compiler from trimming its frames. The variables
        `a` to `z` are used by the last call alone.
      case: big frames overflow early, with the same error
      ask: What happens in a stack of 200 KiB?
      choices:
        - It runs, since only the last frame needs room for the variables
        - OutOfMemoryError, since the stack cannot be extended for so large a frame
        - StackOverflowError
      answer: 3
      then: >
        A frame has room for all of its method's variables, whether or not this call reaches them.

        Tutorials say that big frames give OutOfMemoryError. The specification allows that for stacks that grow, but
        HotSpot's never do, so the error is the same whatever the size of the frames.
    - heading: The fix
      text: In a method of their own, the variables take room once.
      case: small frames go deeper
  summary: The depth that fits is the size of the stack over the size of a frame. No number of calls is safe by itself.
  exercise:
    task: Make Wide.java run within a stack of 200 KiB, and keep its recursion.
    broken: big frames overflow early, with the same error
    check: small frames go deeper

defaults:
  tags: [lesson]
  limits: {heap: 8m, stack: 200k}
  flags: [-Xint]
  requires: {java: 17+, vm: not zero}

cases:
  - name: big frames overflow early, with the same error
    why: The size of a frame is fixed at compile time (JVMS 2.6).
    program:
      java: |
        public class Wide {
            static long descend(int depth) {
                if (depth > 0) return descend(depth - 1) + 1;
                long a = 1, b = a, c = b, d = c, e = d, f = e, g = f, h = g, i = h;
                long j = i, k = j, l = k, m = l, n = m, o = n, p = o, q = p, r = q;
                long s = r, t = s, u = t, v = u, w = v, x = w, y = x, z = y;
                return z;
            }

            public static void main(String[] args) {
                System.out.println("result " + descend(1000));
            }
        }
    expect: {error: StackOverflowError, region: stack}

  - name: small frames go deeper
    why: A frame holds the variables of its own method only (JVMS 2.6.1).
    program:
      java: |
        public class Wide {
            static long descend(int depth) {
                if (depth > 0) return descend(depth - 1) + 1;
                return bottom();
            }

            static long bottom() {
                long a = 1, b = a, c = b, d = c, e = d, f = e, g = f, h = g, i = h;
                long j = i, k = j, l = k, m = l, n = m, o = n, p = o, q = p, r = q;
                long s = r, t = s, u = t, v = u, w = v, x = w, y = x, z = y;
                return z;
            }

            public static void main(String[] args) {
                System.out.println("result " + descend(1000));
            }
        }
    expect: {stdout: result 1001}
