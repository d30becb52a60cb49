# Where and when a fault begins. An injected overflow shows the place exactly.
defaults:
  limits: {heap: 16m, stack: 512k}
  expect: {error: StackOverflowError, region: stack}

x-loops: &loops |
  public class Loops {
      static int left;
      static void whileLoop() { while (left-- > 0) {} }
      static void doLoop() { do {} while (left-- > 0); }
      static void switchLoop() { for (;;) { switch (left--) { case 0: return; case 1: case 2: case 900: continue; } } }
      public static void main(String[] args) {
          for (int call = 1; call <= 4; call++) {
              left = 3;
              try {
                  if (args[0].equals("while")) whileLoop();
                  if (args[0].equals("do")) doLoop();
                  if (args[0].equals("switch")) switchLoop();
              } catch (StackOverflowError e) { System.out.printf("call %d, left %d.", call, left); }
          }
      }
  }

cases:
  - name: the default trigger is entry to main
    program:
      java: |
        public class Plain { public static void main(String[] args) { System.exit(9); } }
    faults: [{exhaust: stack}]
    expect: {in: Plain.main, caught: false}

  - name: main can be named as a trigger, and may be inherited
    program:
      java: |
        class Base { public static void main(String[] args) { System.exit(9); } }
        public class Derived extends Base {}
      main: Derived
    faults: [{exhaust: stack, at: {method: Base.main}}]
    expect: {in: Base.main, caught: false}

  - name: a while loop back to the start is not a call
    program: {java: *loops, args: [while]}
    faults: [{exhaust: stack, at: {method: Loops.whileLoop, call: 3}}]
    expect: {stdout: "call 3, left 3."}

  - name: a do loop back to the start is not a call
    program: {java: *loops, args: [do]}
    faults: [{exhaust: stack, at: {method: Loops.doLoop, call: 3}}]
    expect: {stdout: "call 3, left 3."}

  - name: a loop through a switch is not a call
    program: {java: *loops, args: [switch]}
    faults: [{exhaust: stack, at: {method: Loops.switchLoop, call: 3}}]
    expect: {stdout: "call 3, left 3."}

  - name: overloads count together and bridges do not count
    program:
      java: |
        package deep.inside;
        public class Outer {
            static class Inner implements Comparable<Inner> {
                public int compareTo(Inner other) { return 0; }
                int compareTo(int other) { return 0; }
            }
            public static void main(String[] args) {
                Inner inner = new Inner();
                Comparable<Inner> bridged = inner;
                bridged.compareTo(inner);
                inner.compareTo(1);
                System.out.println("two calls made");
                bridged.compareTo(inner);
            }
        }
    faults: [{exhaust: stack, at: {method: deep.inside.Outer$Inner.compareTo, call: 3}}]
    expect: {in: deep.inside.Outer$Inner.compareTo, stdout: two calls made}

  - name: calls before main do not count, and calls in other threads do
    program:
      java: |
        public class Counted extends Thread {
            static void step() {}
            static { step(); step(); }
            public void run() { step(); }
            public static void main(String[] args) throws Exception {
                step();
                Thread t = new Counted();
                t.setName("second"); t.start(); t.join();
            }
        }
    faults: [{exhaust: stack, at: {method: Counted.step, call: 2}}]
    expect: {thread: second, caught: false, exit: 0}

  - name: a method of the JDK can be a trigger
    program:
      java: |
        public class Bits {
            public static void main(String[] args) { for (int i = 0; ; i++) { new java.util.Stack<Integer>().push(i); System.out.print(i); } }
        }
    faults: [{exhaust: stack, at: {method: java.util.Stack.push, call: 3}}]
    expect: {in: java.util.Stack.push, stdout: "01"}

  - name: a trigger holds after its method has become hot
    program:
      java: |
        public class Hot {
            static int calls;
            static void tick() { calls++; }
            public static void main(String[] args) { try { for (;;) tick(); } catch (StackOverflowError e) { System.out.println(calls); } }
        }
    faults: [{exhaust: stack, at: {method: Hot.tick, call: 30000}}]
    expect: {stdout: "29999"}

  - name: a statement that spans lines is reached once each time
    program:
      java: |
        public class Spans {
            static int one() { return 1; }
            static void use(int a, int b) {}
            public static void main(String[] args) {
                for (int i = 1; ; i++) try {
                    use(i,
                        one());
                } catch (StackOverflowError e) { System.out.printf("pass %d.", i); return; }
            }
        }
    faults: [{exhaust: stack, at: {line: "Spans.java:6", call: 3}}]
    expect: {stdout: pass 3.}

  - name: a line in a finally block is reached on the path of an exception too
    program:
      java: |
        public class Paths {
            static int cleaned;
            static void work(boolean abrupt) {
                try { if (abrupt) throw new IllegalStateException(); } finally {
                    cleaned++;
                }
            }
            public static void main(String[] args) { work(false); work(true); }
        }
    faults: [{exhaust: stack, at: {line: "Paths.java:5", call: 2}}]
    expect: {in: Paths.work, caught: false}

  - name: two faults share one place
    program:
      java: |
        public class Shared {
            static void step() {}
            public static void main(String[] args) {
                for (int i = 1; i <= 5; i++) try { step(); } catch (StackOverflowError e) { System.out.print(i); }
            }
        }
    faults:
      - {exhaust: stack, at: {method: Shared.step, call: 2}}
      - {exhaust: stack, at: {method: Shared.step, call: 4}}
    expect: {stdout: "24"}

  - name: an instance main with no arguments is main too
    requires: {java: 25+}
    program:
      java: |
        public class Modern { void main() { System.exit(9); } }
      main: Modern
    faults: [{exhaust: stack}]
    expect: {in: Modern.main, caught: false}

  - name: a trigger can be reached in a virtual thread
    requires: {java: 21+}
    program:
      java: |
        public class Light {
            static void step() {}
            public static void main(String[] args) throws Exception { Thread.ofVirtual().name("light").start(Light::step).join(); }
        }
    faults: [{exhaust: stack, at: {method: Light.step}}]
    expect: {in: Light.step, thread: light, caught: false, exit: 0}

  - name: a statement that returns to its first line arrives there once
    program:
      java: |
        public class Spans {
            static int sum;
            static int one() { return 1; }
            static void add(int a, int b) { sum += a + b; }
            public static void main(String[] args) {
                try {
                    for (;;)
                        add(one(),
                            one());
                } catch (StackOverflowError e) { System.out.println("sum " + sum + "."); }
            }
        }
    faults: [{exhaust: stack, at: {line: "Spans.java:8", call: 4}}]
    expect: {error: StackOverflowError, stdout: sum 6.}

  - name: a refusal with an `until` and no `times` lasts until then
    requires: {vm: builtin}
    program:
      java: |
        public class Lasting {
            static Object kept;
            static int refused;
            static void allocate() { for (int i = 0; i < 4; i++) try { kept = new int[1]; } catch (OutOfMemoryError e) { refused++; } }
            public static void main(String[] args) { allocate(); allocate(); System.out.println("refused " + refused); }
        }
    faults: [{fail: heap, at: Lasting.allocate, until: return}]
    expect: {error: OutOfMemoryError, region: heap, stdout: refused 4}
