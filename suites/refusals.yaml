# `fail` faults, which only the built-in VM has: one request is refused by the same path as a real shortage.
defaults:
  tags: [refusals, builtin]
  requires: {vm: builtin}
  limits: {heap: 32m}
  expect: {error: OutOfMemoryError, caught: true}

# Makes six requests of one kind, and prints + for each that is granted and - for each that is refused.
x-requests: &requests |
  import java.nio.ByteBuffer;
  public class Requests {
      static final char[] marks = new char[6];
      static Object kept;
      static void call() {}
      static void make(int kind, int count) {
          for (int i = 0; i < count; i++) {
              try {
                  if (kind == 0) kept = new int[4];
                  if (kind == 1) call();
                  if (kind == 2) kept = ByteBuffer.allocateDirect(64);
                  if (kind == 3) new Thread().start();
                  marks[i] = '+';
              } catch (VirtualMachineError e) {
                  marks[i] = '-';
              }
          }
      }
      public static void main(String[] args) {
          int kind = java.util.Arrays.asList("heap", "stack", "direct", "thread").indexOf(args[0]);
          make(kind, 1); // links everything
          make(kind, marks.length);
          System.out.println(marks);
      }
  }
x-at: &at {method: Requests.make, call: 2}

cases:
  - name: a refused allocation is an error of the heap, and the next succeeds
    why: By default the first request after the trigger is refused, once.
    program: {java: *requests, args: [heap]}
    faults: [{fail: heap, at: *at}]
    expect: {region: heap, message: Java heap space, in: Requests.make, stdout: "-+++++"}

  - name: request and times choose which allocations are refused
    why: Creating the error is not a request.
    program: {java: *requests, args: [heap]}
    faults: [{fail: heap, at: *at, request: 3, times: 2}]
    expect: {region: heap, stdout: "++--++"}

  - name: allocations refused for good succeed again when the triggering call returns
    why: "`until: return` ends a fault with its call."
    program: {java: *requests, args: [heap]}
    faults: [{fail: heap, at: *at, request: 2, times: always, until: return}]
    expect: {region: heap, stdout: "+-----"}

  - name: allocations refused for good succeed again after the error
    why: "`until: error` ends a fault with the case's error."
    program: {java: *requests, args: [heap]}
    faults: [{fail: heap, at: *at, request: 4, times: always, until: error}]
    expect: {region: heap, stdout: "+++-++"}

  - name: a refused frame is a stack overflow in the caller
    why: Each call is one request for stack.
    program: {java: *requests, args: [stack]}
    faults: [{fail: stack, at: *at, request: 2}]
    expect: {error: StackOverflowError, region: stack, in: Requests.make, stdout: "+-++++"}

  - name: a refused direct buffer stays refused through the class library's retries
    why: Retries are not requests.
    program: {java: *requests, args: [direct]}
    faults: [{fail: direct, at: *at, request: 5}]
    expect: {region: direct, message: Cannot reserve 64 bytes, stdout: "++++-+"}

  - name: a refused thread fails in start
    why: Each thread is one request for native memory.
    program: {java: *requests, args: [thread]}
    faults: [{fail: native, at: *at, request: 3}]
    expect: {region: native, message: unable to create native thread, in: java.lang.Thread.start, stdout: "++-+++"}

  - name: a refused class can be defined at the next attempt
    why: Each class definition is one request for metaspace, and a refused one is charged nothing.
    program: {files: [programs/Classes.java, programs/Definer.java], main: Classes$Retry}
    faults: [{fail: metaspace, at: {method: Classes$Retry.load}, request: 7}]
    expect: {region: metaspace, message: Metaspace, in: Definer.define, stdout: "42"}

  - name: only the triggering thread's requests are refused
    why: A fault counts the requests of the thread that reached its trigger.
    program:
      java: |
        public class Neighbours extends Thread {
            static volatile boolean armed, done;
            static Object kept;
            public void run() { while (!armed) Thread.yield(); kept = new int[4]; done = true; }
            static void starve(Thread other) throws Exception { armed = true; other.join(); kept = new int[4]; }
            public static void main(String[] args) throws Exception {
                Thread other = new Neighbours();
                other.start();
                try { starve(other); } catch (OutOfMemoryError e) { System.out.println(done ? "the other went on" : "both starved"); }
            }
        }
    faults: [{fail: heap, at: {method: Neighbours.starve}}]
    expect: {region: heap, thread: main, in: Neighbours.starve, stdout: the other went on}

  - name: a refusal that never ends still lets the JVM report it and shut down
    why: A fault is lifted when its thread ends.
    program:
      java: |
        public class Famine {
            public static void main(String[] args) { System.out.println(new int[4].length); }
        }
    faults: [{fail: heap, times: always}]
    expect: {region: heap, caught: false, stderr: "java.lang.OutOfMemoryError: Java heap space"}

  - name: linking a class for the first time takes none of the program's requests
    why: Spillway counts the program's own requests, whatever the JVM has yet to load (docs/faults.md).
    program:
      java: |
        import java.util.BitSet;
        public class Cold {
            static class Node {}
            static Object kept;
            static void fill() {
                for (int i = 1; i <= 6; i++) {
                    try { kept = i % 2 == 0 ? new Node() : new BitSet[i]; }
                    catch (OutOfMemoryError e) { System.out.println("refused " + i); }
                }
            }
            public static void main(String[] args) { fill(); }
        }
    faults: [{fail: heap, at: {method: Cold.fill}, request: 4}]
    expect: {error: OutOfMemoryError, region: heap, in: Cold.fill, stdout: refused 4}
