# The Java stack: what every JVM must do, then what HotSpot does.
defaults:
  tags: [stack, spec]
  limits: {heap: 32m, stack: 512k}
  expect: {error: StackOverflowError, region: stack, caught: true}

cases:
  - name: endless recursion ends the program
    why: A computation that needs more stack than is permitted throws StackOverflowError (JVMS 2.5.2).
    program:
      java: |
        public class Endless {
            static void descend() { descend(); }
            public static void main(String[] args) { descend(); }
        }
    expect:
      in: Endless.descend
      thread: main
      caught: false
      stderr: ['Exception in thread "main" java.lang.StackOverflowError', at Endless.descend]

  - name: a thread survives ten overflows
    why: Abrupt completion discards the frames (JVMS 2.6.5), so the whole stack is free again after a catch.
    program:
      java: |
        public class Again {
            static void descend() { descend(); }
            public static void main(String[] args) {
                int caught = 0;
                for (int i = 0; i < 10; i++) try { descend(); } catch (StackOverflowError e) { caught++; }
                System.out.println(caught == 10 ? "caught all" : "lost some");
            }
        }
    expect: {stdout: caught all}

  - name: mutual recursion through an interface overflows
    why: Every invocation creates a frame, whichever instruction makes it (JVMS 2.6).
    program:
      java: |
        public class Rally {
            interface Player { long hit(Player other, long count); }
            static class Left implements Player { public long hit(Player p, long n) { return p.hit(this, n + 1) + 1; } }
            static class Right implements Player { public long hit(Player p, long n) { return p.hit(this, n + 2) - 1; } }
            public static void main(String[] args) {
                try { new Left().hit(new Right(), 0); } catch (StackOverflowError e) { System.out.println("out"); }
            }
        }
    expect: {in: Rally$Right.hit, stdout: out}

  - name: a constructor that builds its own class overflows the stack and not the heap
    why: A constructor's frame is made before the next object is (JLS 12.5), and frames are the larger.
    program:
      java: |
        public class Doll {
            final Doll inner = new Doll();
            public static void main(String[] args) { new Doll(); }
        }
    expect: {in: Doll.<init>, caught: false}

  - name: an overflow leaves an initialiser unwrapped and ruins the class
    why: An Error is not wrapped in ExceptionInInitializerError, and the class is erroneous for good (JLS 12.4.2).
    program:
      java: |
        public class Setup {
            static class Table {
                static final int SIZE = size();
                static int size() { return size() + 1; }
            }
            public static void main(String[] args) {
                try { System.out.println(Table.SIZE); } catch (StackOverflowError e) { System.out.println("unwrapped"); }
                try { System.out.println(Table.SIZE); } catch (NoClassDefFoundError e) { System.out.println("ruined"); }
            }
        }
    expect: {in: Setup$Table.<clinit>, stdout: [unwrapped, ruined]}

  - name: an overflow in the main class's initialiser keeps main from running
    why: The initial class is initialised before main is invoked (JVMS 5.2).
    program:
      java: |
        public class Early {
            static final int SEED = seed();
            static int seed() { return seed() + 1; }
            public static void main(String[] args) { System.exit(7); }
        }
    expect: {in: Early.<clinit>, caught: false, stderr: java.lang.StackOverflowError}

  - name: every finally block runs as an overflow unwinds
    why: A finally block runs however its try block completes (JLS 14.20.2).
    program:
      java: |
        public class Balance {
            static int open;
            static void descend() { open++; try { descend(); } finally { open--; } }
            public static void main(String[] args) {
                try { descend(); } catch (StackOverflowError e) { System.out.println(open == 0 ? "all ran" : "some skipped"); }
            }
        }
    expect: {stdout: all ran}

  - name: an overflow that passes through finally blocks is still uncaught
    why: A finally block that completes normally throws the same error on (JLS 14.20.2).
    program:
      java: |
        public class Through {
            static int left;
            static void descend() { try { descend(); } finally { left++; } }
            public static void main(String[] args) { descend(); }
        }
    expect: {caught: false}

  - name: synchronized methods give up their monitor as an overflow unwinds
    why: The monitor is exited when the method completes abruptly (JVMS 2.11.10).
    program:
      java: |
        public class Methods {
            static synchronized void descend() { descend(); }
            public static void main(String[] args) {
                try { descend(); } catch (StackOverflowError e) {
                    System.out.println(Thread.holdsLock(Methods.class) ? "still held" : "released");
                }
            }
        }
    expect: {stdout: released}

  - name: another thread can take a lock that an overflow passed through
    why: A synchronized block unlocks however it completes (JLS 14.19).
    program:
      java: |
        public class Blocks extends Thread {
            static final Object lock = new Object();
            static void descend() { synchronized (lock) { descend(); } }
            public void run() { synchronized (lock) { System.out.println("taken"); } }
            public static void main(String[] args) throws Exception {
                try { descend(); } catch (StackOverflowError e) { Thread t = new Blocks(); t.start(); t.join(); }
            }
        }
    expect: {stdout: taken}

  - name: a handler at the very limit can overflow again
    why: A handler is ordinary code, and an error that it throws goes to the next handler out (JVMS 2.10).
    program:
      java: |
        public class Handlers {
            static int retries;
            static void bare() { bare(); }
            static void descend() {
                try { descend(); } catch (StackOverflowError e) { if (retries++ < 20) bare(); }
            }
            public static void main(String[] args) { descend(); System.out.println(retries == 21 ? "settled" : "miscounted"); }
        }
    expect: {stdout: settled}

  - name: an overflow in a finally block replaces the exception in flight
    why: If a finally block completes abruptly, the earlier exception is discarded (JLS 14.20.2).
    program:
      java: |
        public class Replace {
            static void cleanUp() { cleanUp(); }
            static void work() { try { throw new IllegalStateException(); } finally { cleanUp(); } }
            public static void main(String[] args) {
                try { work(); } catch (StackOverflowError e) { System.out.println("replaced"); }
            }
        }
    expect: {in: Replace.cleanUp, stdout: replaced}

  - name: an overflow in a worker ends only that thread
    why: Each thread has a private stack (JVMS 2.5.2), and an uncaught error ends its own thread (JLS 11.3).
    program:
      java: |
        public class Worker extends Thread {
            Worker() { super("worker"); }
            public void run() { run(); }
            public static void main(String[] args) throws Exception {
                Thread t = new Worker(); t.start(); t.join();
                System.out.println("main goes on");
            }
        }
    expect: {thread: worker, caught: false, exit: 0, stdout: main goes on, stderr: 'Exception in thread "worker"'}

  - name: an uncaught-exception handler receives the overflow with stack to spare
    why: The handler is called once the thread's frames are gone (JLS 11.3).
    program:
      java: |
        public class Last implements Thread.UncaughtExceptionHandler {
            static int count(int n) { return n == 0 ? 0 : count(n - 1) + 1; }
            public void uncaughtException(Thread t, Throwable e) { System.out.println(e); System.out.println(count(300)); }
            public static void main(String[] args) { Thread.setDefaultUncaughtExceptionHandler(new Last()); count(-1); }
        }
    expect: {caught: false, stdout: [java.lang.StackOverflowError, "300"]}

  - name: eight threads overflow at once and each recovers
    why: Each thread has a private stack (JVMS 2.5.2).
    program:
      java: |
        import java.util.concurrent.atomic.AtomicInteger;
        public class Crowd extends Thread {
            static final AtomicInteger recovered = new AtomicInteger();
            static void descend() { descend(); }
            public void run() { try { descend(); } catch (StackOverflowError e) { recovered.incrementAndGet(); } }
            public static void main(String[] args) throws Exception {
                Thread[] threads = new Thread[8];
                for (int i = 0; i < 8; i++) (threads[i] = new Crowd()).start();
                for (Thread t : threads) t.join();
                System.out.println(recovered.get() == 8 ? "all recovered" : "some died");
            }
        }
    expect: {stdout: all recovered}

  - name: reflection wraps an overflow in InvocationTargetException
    why: Method.invoke wraps whatever the method throws (java.lang.reflect.Method).
    program:
      java: |
        import java.lang.reflect.InvocationTargetException;
        public class Reflect {
            public static void descend() { descend(); }
            public static void main(String[] args) throws Exception {
                try { Reflect.class.getMethod("descend").invoke(null); }
                catch (InvocationTargetException e) { System.out.println(e.getCause()); }
            }
        }
    expect: {in: java.lang.reflect.Method.invoke, stdout: java.lang.StackOverflowError}

  - name: recursion through reflection overflows safely
    why: Native frames between Java frames overflow with the same error (JVMS 2.5.6).
    program:
      java: |
        import java.lang.reflect.*;
        public class Mirror {
            static Method self;
            public static void descend() throws Throwable {
                try { self.invoke(null); } catch (InvocationTargetException e) { throw e.getCause(); }
            }
            public static void main(String[] args) throws Throwable {
                self = Mirror.class.getMethod("descend");
                try { descend(); } catch (StackOverflowError e) { System.out.println("safe"); }
            }
        }
    expect: {in: Mirror.descend, stdout: safe}

  - name: recursion through a method handle overflows unwrapped
    why: A method handle passes on whatever its target throws (java.lang.invoke.MethodHandle).
    program:
      java: |
        import java.lang.invoke.*;
        public class Handle {
            static MethodHandle self;
            static int descend(int n) throws Throwable { return n == 0 ? 0 : (int) self.invokeExact(n - 1) + 1; }
            public static void main(String[] args) throws Throwable {
                self = MethodHandles.lookup().findStatic(Handle.class, "descend", MethodType.methodType(int.class, int.class));
                descend(200);
                try { descend(-1); } catch (StackOverflowError e) { System.out.println("unwrapped"); }
            }
        }
    expect: {in: Handle.descend, stdout: unwrapped}

  - name: a lambda that calls itself overflows
    why: A lambda's body runs in a frame like any method's (JLS 15.27.4).
    program:
      java: |
        import java.util.function.IntUnaryOperator;
        public class Knot {
            static IntUnaryOperator f;
            public static void main(String[] args) { f = n -> f.applyAsInt(n + 1) + 1; f.applyAsInt(0); }
        }
    expect: {in: Knot.main, caught: false}

  - name: a proxy whose handler calls the proxy overflows unwrapped
    why: A proxy passes an Error on without UndeclaredThrowableException (java.lang.reflect.InvocationHandler).
    program:
      java: |
        import java.lang.reflect.*;
        public class Echo implements InvocationHandler {
            public Object invoke(Object proxy, Method m, Object[] a) { return proxy.toString(); }
            public static void main(String[] args) {
                Object proxy = Proxy.newProxyInstance(Echo.class.getClassLoader(), new Class<?>[] {Runnable.class}, new Echo());
                try { proxy.toString(); } catch (StackOverflowError e) { System.out.println("unwrapped"); }
            }
        }
    expect: {in: Echo.invoke, stdout: unwrapped}

  - name: a list that contains itself overflows inside the class library
    why: A list's hash code is made from those of its elements (java.util.List), so this one has no end.
    program:
      java: |
        import java.util.*;
        public class Ouroboros {
            public static void main(String[] args) {
                List<Object> list = new ArrayList<>();
                list.add(list);
                try { list.hashCode(); } catch (StackOverflowError e) { System.out.println(list.size() == 1 ? "intact" : "broken"); }
            }
        }
    expect: {in: Ouroboros.main, stdout: intact}

  - name: a class loader that asks for the class it is loading overflows safely
    why: An error thrown by a loader passes through the JVM's own loading to whoever caused it (JVMS 5.3.2).
    program:
      java: |
        public class Circular extends ClassLoader {
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return Class.forName(name, false, new Circular());
            }
            public static void main(String[] args) throws Exception {
                try { new Circular().loadClass("Nowhere"); } catch (StackOverflowError e) { System.out.println("safe"); }
                System.out.println(Class.forName("java.util.BitSet").getSimpleName());
            }
        }
    expect: {in: Circular.loadClass, stdout: [safe, BitSet]}

  - name: recursion between Java and C overflows safely
    why: A computation that needs more native stack than is permitted throws StackOverflowError (JVMS 2.5.6).
    program:
      java: |
        public class RoundTrip {
            static native void down();
            static void up() { down(); }
            public static void main(String[] args) {
                System.loadLibrary("case");
                try { up(); } catch (StackOverflowError e) { System.out.println("safe"); }
            }
        }
      native: |
        #include <jni.h>
        JNIEXPORT void JNICALL Java_RoundTrip_down(JNIEnv *jni, jclass owner) {
            jmethodID up = (*jni)->GetStaticMethodID(jni, owner, "up", "()V");
            if (up) (*jni)->CallStaticVoidMethod(jni, owner, up);
        }
    expect: {in: RoundTrip.down, stdout: safe}

  - name: frames with ten thousand locals overflow within a few calls
    why: A frame's size follows its method's max_locals (JVMS 2.6.1), and a large one must not jump the guard.
    program:
      jasm: |
        super public class Wide version 50:0 {
            static Method descend:"()V" stack 0 locals 10000 {
                invokestatic Method descend:"()V";
                return;
            }
            public static Method main:"([Ljava/lang/String;)V" stack 0 locals 1 {
                invokestatic Method descend:"()V";
                return;
            }
        }
    expect: {in: Wide.descend, caught: false}

  - name: frames with a huge operand stack overflow safely
    why: A frame's size follows its method's max_stack (JVMS 2.6.2).
    program:
      jasm: |
        super public class Tall version 50:0 {
            static Method descend:"()V" stack 20000 locals 0 {
                invokestatic Method descend:"()V";
                return;
            }
            public static Method main:"([Ljava/lang/String;)V" stack 0 locals 1 {
                invokestatic Method descend:"()V";
                return;
            }
        }
    expect: {in: Tall.descend, caught: false}

  - name: a future carries its task's overflow to the caller
    why: Future.get throws ExecutionException around what the task threw (java.util.concurrent.Future).
    program:
      java: |
        import java.util.concurrent.*;
        public class Task implements Callable<Integer> {
            public Integer call() { return call(); }
            public static void main(String[] args) throws Exception {
                FutureTask<Integer> future = new FutureTask<>(new Task());
                new Thread(future, "runner").start();
                try { future.get(); } catch (ExecutionException e) { System.out.println(e.getCause()); }
            }
        }
    expect: {thread: runner, stdout: java.lang.StackOverflowError}

  - name: an overflow leaves the other regions usable
    why: The stack is separate from the heap and the method area (JVMS 2.5).
    program:
      java: |
        public class Others {
            static class Fresh { static String word() { return "class loaded"; } }
            static void descend() { descend(); }
            public static void main(String[] args) {
                try { descend(); } catch (StackOverflowError e) {
                    System.out.println(new byte[1 << 20].length);
                    System.out.println(java.nio.ByteBuffer.allocateDirect(4096).capacity());
                    System.out.println(Fresh.word());
                }
            }
        }
    expect: {stdout: ["1048576", "4096", class loaded]}

  - name: an overflow that the program makes itself has no region
    why: StackOverflowError is an ordinary class, and throwing one says nothing of the stack (JLS 14.18).
    program:
      java: |
        public class Pretend {
            public static void main(String[] args) { throw new StackOverflowError(); }
        }
    expect: {region: none, caught: false}

  - name: an overflow in the second call is caught and later calls work
    why: An overflow unwinds to the nearest handler and harms nothing else (JVMS 2.10).
    program:
      java: |
        public class Renderer {
            static void draw(String shape) { System.out.println(shape); }
            public static void main(String[] args) {
                for (String shape : new String[] {"circle", "square", "star"})
                    try { draw(shape); } catch (StackOverflowError e) { System.out.println("skipped"); }
            }
        }
    faults: [{exhaust: stack, at: {method: Renderer.draw, call: 2}}]
    expect: {in: Renderer.draw, stdout: "circle\nskipped\nstar"}

  - name: an overflow between two lines keeps the first line's effect and not the second's
    why: Exceptions are precise (JLS 11.1.3).
    program:
      java: |
        public class Transfer {
            static int from = 10, to = 0;
            static void move() {
                from--;
                to++;
            }
            public static void main(String[] args) {
                try { for (;;) move(); } catch (StackOverflowError e) { System.out.printf("from %d to %d.", from, to); }
            }
        }
    faults: [{exhaust: stack, at: {line: "Transfer.java:5", call: 3}}]
    expect: {in: Transfer.move, stdout: from 7 to 2.}

  - name: an overflow in a try-with-resources body closes the resource
    why: Resources are closed however the block completes (JLS 14.20.3).
    program:
      java: |
        public class Session implements AutoCloseable {
            void use() { System.out.println("used"); }
            public void close() { System.out.println("closed"); }
            public static void main(String[] args) { try (Session s = new Session()) { s.use(); } }
        }
    faults: [{exhaust: stack, at: {method: Session.use}}]
    expect: {in: Session.use, caught: false, stdout: closed}

---
defaults:
  tags: [stack, spec]
  limits: {heap: 32m, stack: 512k}

cases:
  - name: recursion a thousand deep fits
    why: Only a computation that needs more stack than is permitted may overflow (JVMS 2.5.2).
    program:
      java: |
        public class Sum {
            static int to(int n) { return n == 0 ? 0 : n + to(n - 1); }
            public static void main(String[] args) { System.out.println(to(1000)); }
        }
    expect: {stdout: "500500"}

  - name: calls that return or throw give their frames back
    why: A frame is destroyed when its invocation completes, normally or abruptly (JVMS 2.6).
    program:
      java: |
        public class Churn {
            static final RuntimeException STOP = new RuntimeException();
            static int visit(int n, boolean abrupt) {
                if (n > 0) return visit(n - 1, abrupt) + 1;
                if (abrupt) throw STOP;
                return 0;
            }
            public static void main(String[] args) {
                for (int i = 0; i < 1000; i++) try { visit(50, i % 2 == 0); } catch (RuntimeException e) { continue; }
                System.out.println("done");
            }
        }
    expect: {stdout: done}

---
defaults:
  tags: [stack, hotspot]
  requires: {vm: [builtin, hotspot]}
  limits: {heap: 32m, stack: 512k}
  flags: [-Xint] # compiled frames have other sizes
  expect: {error: StackOverflowError, region: stack}

x-trace: &trace |
  public class Trace {
      static void descend() { descend(); }
      public static void main(String[] args) {
          try { descend(); } catch (StackOverflowError e) { System.out.printf("%d frames, message %s.", e.getStackTrace().length, e.getMessage()); }
      }
  }

cases:
  - name: an overflow has no message and the innermost 1024 frames
    why: HotSpot's default MaxJavaStackTraceDepth is 1024.
    program: {java: *trace}
    expect: {stdout: "1024 frames, message null."}

  - name: MaxJavaStackTraceDepth cuts the trace
    why: HotSpot's flag sets how many frames a throwable records.
    flags: [-XX:MaxJavaStackTraceDepth=37]
    program: {java: *trace}
    expect: {stdout: "37 frames,"}

  - name: each overflow is a new error with a trace of its own
    why: HotSpot shares OutOfMemoryError objects, but never StackOverflowError objects.
    program:
      java: |
        import java.util.*;
        public class Fresh {
            static void descend() { descend(); }
            public static void main(String[] args) {
                Set<Throwable> traced = new HashSet<>();
                for (int i = 0; i < 10; i++)
                    try { descend(); } catch (StackOverflowError e) { if (e.getStackTrace().length > 0) traced.add(e); }
                System.out.println(traced.size() == 10 ? "all distinct" : "shared");
            }
        }
    expect: {stdout: all distinct}

  - name: the main thread's stack is the size that -Xss gives
    why: On HotSpot, -Xss sizes the main thread's stack just as Thread's stackSize does another's.
    program: {files: programs/Depth.java, args: [main, "768"]}
    limits: {stack: 768k}
    expect: {stdout: "the same depth"}

  - name: a new thread's stack is the size that -Xss gives
    why: On HotSpot, a stackSize of zero means the -Xss size.
    program: {files: programs/Depth.java, args: ["0", "2048"]}
    limits: {stack: 2m}
    expect: {stdout: "the same depth"}

  - name: the default stack is one megabyte
    why: That is HotSpot's default on Linux x86-64.
    requires: {vm: [builtin, hotspot, not zero]}
    program: {files: programs/Depth.java, args: ["0", "1024"]}
    limits: {stack: ~}
    expect: {stdout: "the same depth"}

  - name: ThreadStackSize sizes new threads in kilobytes
    why: HotSpot's flag is -Xss by another name.
    flags: [-Xint, -XX:ThreadStackSize=640]
    program: {files: programs/Depth.java, args: ["0", "640"]}
    limits: {stack: ~}
    expect: {stdout: "the same depth"}

  - name: a thread with four times the stack goes about four times as deep
    why: HotSpot honours Thread's stackSize, less a fixed guard area.
    program: {files: programs/Depth.java, args: ["1024", "4096"]}
    expect: {stdout: "4 times the depth"}

  - name: a tiny stackSize rises to the least that works
    why: HotSpot silently raises a stack size below its minimum.
    program:
      java: |
        public class Tiny implements Runnable {
            static int depth;
            static void descend() { depth++; descend(); }
            public void run() { try { descend(); } catch (StackOverflowError e) { return; } }
            public static void main(String[] args) throws Exception {
                Thread t = new Thread(null, new Tiny(), "tiny", 1);
                t.start(); t.join();
                System.out.println(depth > 20 ? "usable" : "too shallow");
            }
        }
    expect: {thread: tiny, stdout: usable}

  - name: a megabyte of stack holds ten thousand small frames
    why: HotSpot's interpreter reaches a depth of 10,731 there.
    requires: {vm: [builtin, hotspot, not zero]}
    limits: {stack: 1m}
    program:
      java: |
        public class Floor {
            static int depth;
            static void descend() { depth++; descend(); }
            public static void main(String[] args) {
                try { descend(); } catch (StackOverflowError e) { System.out.println(depth >= 10000 ? "deep enough" : "only " + depth); }
            }
        }
    expect: {stdout: deep enough}

  - name: a method with more locals overflows sooner
    why: HotSpot's interpreter gives each local variable eight bytes of the frame.
    program:
      java: |
        public class Locals {
            static int lean, heavy;
            static void lean() { lean++; lean(); }
            static long heavy(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l) {
                heavy++;
                return heavy(b, c, d, e, f, g, h, i, j, k, l, a) + a;
            }
            public static void main(String[] args) {
                try { lean(); } catch (StackOverflowError e) { System.out.println("lean done"); }
                try { heavy(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12); }
                catch (StackOverflowError e) { System.out.println(heavy < lean * 0.9 ? "sooner" : heavy + " against " + lean); }
            }
        }
    expect: {stdout: sooner}

  - name: a large stack holds two hundred thousand frames
    why: HotSpot gives a thread all the stack that -Xss asks for.
    limits: {stack: 128m}
    program:
      java: |
        public class Deep {
            static int count(int n) { return n == 0 ? 0 : count(n - 1) + 1; }
            public static void main(String[] args) { System.out.println(count(200000)); }
        }
    expect: {error: none, region: ~, stdout: "200000"}

  - name: endless recursion inside C is reported with its Java caller
    why: HotSpot dies of it in silence; the built-in VM says what happened. A crash never passes, so a child JVM has it.
    requires: {vm: builtin}
    program:
      java: |
        import java.nio.file.*;
        public class Abyss {
            static native int descend(int depth);
            public static void main(String[] args) throws Exception {
                if (args.length > 0) { System.loadLibrary("case"); descend(0); }
                String library = Files.lines(Paths.get("/proc/self/maps")).filter(line -> line.endsWith("/libjvm.so")).findFirst().get();
                Process child = new ProcessBuilder(System.getProperty("java.home") + "/bin/java",
                        "-XXaltjvm=" + Paths.get(library.substring(library.indexOf('/'))).getParent(),
                        "-Djava.library.path=" + System.getProperty("java.library.path"),
                        "-cp", System.getProperty("java.class.path"), "Abyss", "child").redirectErrorStream(true).start();
                child.getInputStream().transferTo(System.out);
            }
        }
      native: |
        #include <jni.h>
        JNIEXPORT jint JNICALL Java_Abyss_descend(JNIEnv *jni, jclass owner, jint depth) {
            volatile jint frame[64] = {depth};
            return depth < 0 ? 0 : Java_Abyss_descend(jni, owner, frame[0] + 1) + frame[1];
        }
    expect: {error: none, region: ~, stdout: [Native stack overflow, Abyss.descend]}

  - name: an overflow inside ReentrantLock waits until the lock is consistent
    why: HotSpot lends a reserved zone to @ReservedStackAccess methods and throws once they return (JEP 270).
    requires: {java: 11+, vm: [builtin, hotspot, not zero]}
    program:
      java: |
        import java.util.concurrent.locks.ReentrantLock;
        public class Reserved {
            static void descend() { lock.lock(); descend(); }
            static final ReentrantLock lock = new ReentrantLock();
            public static void main(String[] args) {
                try { descend(); } catch (StackOverflowError e) { System.out.println(lock.isHeldByCurrentThread()); }
            }
        }
    expect: {message: Delayed StackOverflowError, in: Reserved.descend, stdout: "true"}
