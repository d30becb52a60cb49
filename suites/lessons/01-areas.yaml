lesson:
  title: "Where things live: the five run-time areas"
  parts:
    - text: >
        A running JVM has five areas. Each thread has a program counter, a stack of frames and a native method stack.
        All threads share the heap, which holds objects, and the method area, which holds classes.

        Each has its own limit and its own error, so the first question about a memory error is which area ran out.
        This program has a heap of 8 MiB.
      case: an array that is larger than the heap fails in the heap
      ask: The variable `samples` is local to `average`. What happens?
      choices:
        - StackOverflowError, since local variables are on the stack
        - OutOfMemoryError, since the array is in the heap
        - It prints the average
      answer: 2
      then: >
        The frame of `average` holds only a reference, a few bytes long. The array itself is an object, and objects are
        in the heap, whichever variable names them. Two million longs take 15 MiB, and the whole heap has 8.
    - heading: The fix
      text: The sum needs one value at a time. A `long` in a local variable lives in the frame, and takes no heap at all.
      case: a running sum needs no heap
  summary: >
    Frames, with their local variables, are on a thread's stack; objects are in the heap; classes are in the method
    area. Too many frames give StackOverflowError. Too many objects or classes give OutOfMemoryError, whose message
    names the area.
  exercise:
    task: Make Average.java print the average of its two million samples within a heap of 8 MiB.
    broken: an array that is larger than the heap fails in the heap
    check: a running sum needs no heap

defaults:
  tags: [lesson]
  limits: {heap: 8m}

cases:
  - name: an array that is larger than the heap fails in the heap
    why: Arrays are allocated in the heap (JVMS 2.5.3).
    program:
      java: |
        public class Average {
            static long average(int count) {
                long[] samples = new long[count];
                for (int i = 0; i < count; i++) samples[i] = i % 101;
                long sum = 0;
                for (long sample : samples) sum += sample;
                return sum / count;
            }

            public static void main(String[] args) {
                String label = "average: ";
                System.out.println(label + average(2_000_000));
            }
        }
    expect: {error: OutOfMemoryError, region: heap, in: Average.average}

  - name: a running sum needs no heap
    why: Primitive local variables are in the frame (JVMS 2.6.1).
    program:
      java: |
        public class Average {
            static long average(int count) {
                long sum = 0;
                for (int i = 0; i < count; i++) sum += i % 101;
                return sum / count;
            }

            public static void main(String[] args) {
                String label = "average: ";
                System.out.println(label + average(2_000_000));
            }
        }
    expect: {stdout: "average: 49"}
