# How much ballast leaves, and when it goes.
defaults:
  limits: {heap: 16m, metaspace: 16m, direct: 2m}
  expect: {error: OutOfMemoryError, region: heap}

x-attempts: &attempts |
  public class Attempts {
      static Object kept;
      static int failures;
      static void attempt() { try { kept = new byte[3 << 20]; kept = null; } catch (OutOfMemoryError e) { failures++; } }
      static void nested() { attempt(); }
      static void twice(int depth) { if (depth > 0) twice(depth - 1); nested(); }
      public static void main(String[] args) {
          Runtime.getRuntime().addShutdownHook(new Thread() { public void run() { attempt(); System.out.printf("%d failed.", failures); } });
          twice(1);
          attempt();
          if (args.length > 0) System.exit(0);
      }
  }

cases:
  - name: until error lifts ballast at the first error
    program: {java: *attempts}
    faults: [{exhaust: heap, at: {method: Attempts.twice}}]
    expect: {stdout: 1 failed.}

  - name: until return lifts ballast when the triggering call ends, and not an inner one
    program: {java: *attempts}
    faults: [{exhaust: heap, at: {method: Attempts.twice}, until: return}]
    expect: {stdout: 2 failed.}

  - name: until exit lifts ballast in time for shutdown hooks
    program: {java: *attempts}
    faults: [{exhaust: heap, at: {method: Attempts.twice}, until: exit}]
    expect: {stdout: 3 failed.}

  - name: System.exit lifts ballast too
    program: {java: *attempts, args: [exit]}
    faults: [{exhaust: heap, at: {method: Attempts.twice}, until: exit, leave: 2m}]
    expect: {stdout: 3 failed.}

  - name: until return lifts ballast when the call ends by an exception
    program:
      java: |
        public class Abrupt {
            static Object make() { return new byte[3 << 20]; }
            public static void main(String[] args) { try { make(); } catch (OutOfMemoryError e) { make(); } }
        }
    faults: [{exhaust: heap, at: {method: Abrupt.make}, until: return}]

  - name: with nothing left even the smallest object is refused
    requires: {gc: serial}
    program:
      java: |
        public class Smallest {
            static final Object[] kept = new Object[100];
            static void make() { for (int i = 0; i < kept.length; i++) kept[i] = new Smallest(); }
            public static void main(String[] args) { make(); }
        }
    faults: [{exhaust: heap, at: {method: Smallest.make}}]
    expect: {in: Smallest.make}

  - name: the room that is left takes one large object
    requires: {gc: serial}
    limits: {heap: 32m}
    matrix:
      - {faults: [{exhaust: heap, leave: 1m}]}
      - {faults: [{exhaust: heap, leave: 2m}]}
      - {faults: [{exhaust: intern, leave: 1m}]}
    program:
      java: |
        public class Roomy {
            static Object first, second;
            public static void main(String[] args) { first = new byte[800 * 1024]; System.out.println("one fits"); second = new byte[1300 * 1024]; }
        }
    expect: {stdout: one fits}

  - name: the errors that laying provokes are not the program's
    matrix:
      - {faults: [{exhaust: heap}]}
      - {faults: [{exhaust: intern}]}
      - {faults: [{exhaust: metaspace}]}
      - {faults: [{exhaust: direct}]}
    program:
      java: |
        public class Frugal { public static void main(String[] args) {} }
    expect: {error: none, region: ~}

  - name: metaspace that is left takes some classes
    program: {files: [../../../suites/programs/Classes.java, ../../../suites/programs/Definer.java], main: Classes$Keep, args: ["1", "100"]}
    faults: [{exhaust: metaspace, at: {method: Definer.define, call: 2}, leave: 2m}]
    expect: {error: none, region: ~}

  - name: direct memory is left to the byte, whatever was discarded before
    program:
      java: |
        import java.nio.ByteBuffer;
        public class Exact {
            static ByteBuffer kept;
            static void take() { kept = ByteBuffer.allocateDirect(1000); System.out.println("granted"); ByteBuffer.allocateDirect(1); }
            public static void main(String[] args) { ByteBuffer.allocateDirect(1 << 20); take(); }
        }
    faults: [{exhaust: direct, at: {method: Exact.take}, leave: 1000}]
    expect: {region: direct, stdout: granted}

  - name: several regions fill at one trigger, in whatever order they are listed
    program:
      java: |
        public class Everything { public static void main(String[] args) { System.out.println(new byte[3 << 20].length); } }
    faults: [{exhaust: heap}, {exhaust: metaspace}, {exhaust: direct}]
    expect: {caught: false}

  - name: laying leaves a thread's interrupt alone
    program:
      java: |
        public class Interrupted {
            static void step() {}
            public static void main(String[] args) {
                java.nio.ByteBuffer.allocateDirect(64);
                Thread.currentThread().interrupt();
                step();
                System.out.println(Thread.interrupted() ? "still interrupted" : "lost");
            }
        }
    faults:
      - {exhaust: direct, at: &step {method: Interrupted.step}, until: return}
      - {exhaust: heap, at: *step, until: return}
    expect: {error: none, region: ~, stdout: still interrupted}

  - name: ballast goes when main ends, and the JVM waits for a thread that outlives it
    program:
      java: |
        public class Outlives extends Thread {
            final Thread main = Thread.currentThread();
            static volatile boolean ready;
            public void run() {
                try { main.join(1); ready = true; main.join(); } catch (InterruptedException e) { return; }
                System.out.println(new byte[3 << 20].length);
            }
            static void last() {}
            public static void main(String[] args) { new Outlives().start(); while (!ready) Thread.yield(); last(); }
        }
    faults: [{exhaust: heap, at: {method: Outlives.last}, until: exit, leave: 64k}]
    expect: {error: none, region: ~, stdout: "3145728"}

  - name: a thread that allocates all along meets the ballast of another
    program:
      java: |
        public class Busy extends Thread {
            static volatile boolean begun;
            static Object kept;
            public void run() {
                try { for (;; begun = true) kept = new byte[100 * 1024]; } catch (OutOfMemoryError e) { kept = new byte[3 << 20]; }
                System.out.println("recovered");
            }
            static void press(Thread other) throws Exception { other.join(); }
            public static void main(String[] args) throws Exception {
                Thread t = new Busy();
                t.setName("busy"); t.join(); t.start();
                while (!begun) Thread.yield();
                press(t);
            }
        }
    requires: {gc: serial}
    faults: [{exhaust: heap, at: {method: Busy.press}}]
    expect: {thread: busy, caught: true, stdout: recovered}
