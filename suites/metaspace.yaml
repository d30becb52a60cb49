# The method area, which is metaspace since Java 8. The programs named Classes$... are in programs/Classes.java.
defaults:
  tags: [metaspace, spec]
  requires: {vm: [not builtin:jdk6, not builtin:jdk7]}
  limits: {heap: 64m, metaspace: 12m}
  expect: {error: OutOfMemoryError, region: metaspace}

x-classes: &classes [programs/Classes.java, programs/Definer.java]

cases:
  - name: classes without end in one loader fill metaspace and not the heap
    why: If the method area cannot satisfy a request, the JVM throws OutOfMemoryError (JVMS 2.5.4).
    program: {files: *classes, main: Classes$OneLoader}
    expect: {in: Definer.define, caught: false}

  - name: one live instance keeps its class and loader in metaspace
    why: A class may be unloaded only if its loader can be reclaimed (JLS 12.7).
    program: {files: *classes, main: Classes$KeptInstances}
    expect: {in: Classes$KeptInstances.main, caught: false}

  - name: a full metaspace leaves the heap, direct memory and the stack usable
    why: The run-time data areas are separate (JVMS 2.5).
    program: {files: *classes, main: Classes$OthersWork}
    expect: {caught: true, stdout: [full, "1048576", "4096", "500"]}

  - name: running out of metaspace in a worker ends only that thread
    why: An uncaught error ends its own thread (JLS 11.3).
    program: {files: *classes, main: Classes$InWorker}
    expect: {thread: loader, caught: false, exit: 0, stdout: Plugin000000}

  - name: running out of metaspace in an initialiser ruins the class
    why: An Error is not wrapped in ExceptionInInitializerError, and the class is erroneous for good (JLS 12.4.2).
    program: {files: *classes, main: Classes$InInitialiser}
    expect: {in: Classes$InInitialiser$Registry.<clinit>, stdout: [unwrapped, ruined]}

  - name: a class that was refused can be defined once there is room
    why: A loader is recorded as a class's definer only if the derivation succeeds (JVMS 5.3.5).
    program: {files: *classes, main: Classes$Retry}
    faults: [{exhaust: metaspace, at: {method: Classes$Retry.load}}]
    expect: {in: Classes$Retry.load, caught: true, stdout: "42"}

  - name: a full metaspace fails the next generated stub
    why: A proxy class is a class like any other, and needs room in the method area (JVMS 2.5.4).
    limits: {metaspace: 24m}
    program:
      java: |
        import java.lang.reflect.*;
        import java.util.*;
        public class Stubs extends ClassLoader implements InvocationHandler {
            static final Deque<Object> stubs = new ArrayDeque<>();
            public Object invoke(Object stub, Method method, Object[] args) { return null; }
            static void connect() { Stubs s = new Stubs(); stubs.push(Proxy.newProxyInstance(s, new Class<?>[] {Comparable.class}, s)); }
            public static void main(String[] args) { while (stubs.size() < 500) connect(); }
        }
    faults: [{exhaust: metaspace, at: {method: Stubs.connect, call: 4}}]
    expect: {in: Stubs.connect}

  - name: JNI's DefineClass fails in a full metaspace
    why: DefineClass throws OutOfMemoryError if the system runs out of memory (JNI specification, chapter 4).
    program:
      java: |
        import java.util.*;
        public class FromC extends ClassLoader {
            static class Payload {}
            static native Class<?> define(ClassLoader loader, byte[] file, int length);
            static void load(byte[] file, int length) {
                List<Class<?>> kept = new ArrayList<>();
                while (kept.size() < 2000) kept.add(define(new FromC(), file, length));
            }
            public static void main(String[] args) throws Exception {
                System.loadLibrary("case");
                byte[] file = new byte[4096];
                int length = FromC.class.getResourceAsStream("FromC$Payload.class").read(file);
                define(new FromC(), file, length);
                load(file, length);
            }
        }
      native: |
        #include <jni.h>
        JNIEXPORT jclass JNICALL Java_FromC_define(JNIEnv *jni, jclass owner, jobject loader, jbyteArray file, jint length) {
            jbyte bytes[4096];
            (*jni)->GetByteArrayRegion(jni, file, 0, length, bytes);
            return (*jni)->DefineClass(jni, NULL, loader, bytes, length);
        }
    limits: {metaspace: 32m}
    faults: [{exhaust: metaspace, at: {method: FromC.load}}]
    expect: {in: FromC.load, caught: false}

  - name: a full metaspace does not stop code that is already loaded
    why: Objects are allocated from the heap and not from the method area (JVMS 2.5.3).
    program:
      java: |
        public class Warm {
            static Object last;
            static void work() { for (int i = 0; i < 1000; i++) last = new int[1024]; }
            public static void main(String[] args) { work(); work(); System.out.println("unharmed"); }
        }
    faults: [{exhaust: metaspace, at: {method: Warm.work, call: 2}, until: return}]
    expect: {error: none, region: ~, stdout: unharmed}

  - name: a full heap fails a class definition as an error of the heap
    why: A class's Class object and its loader are objects on the heap (JVMS 2.5.3).
    limits: {heap: 16m, metaspace: 64m}
    program: {files: *classes, main: Classes$OneLoader}
    faults: [{exhaust: heap, at: {method: Definer.define, call: 10}}]
    expect: {region: heap, in: Definer.define}

---
defaults:
  tags: [metaspace, hotspot]
  requires: {vm: [builtin, hotspot, not builtin:jdk6, not builtin:jdk7]}
  limits: {heap: 64m, metaspace: 12m}

x-classes: &classes [programs/Classes.java, programs/Definer.java]

cases:
  - name: metaspace's error says Metaspace
    why: That is HotSpot's message.
    program: {files: *classes, main: Classes$OneLoader}
    expect: {error: OutOfMemoryError, region: metaspace, message: Metaspace, stderr: "java.lang.OutOfMemoryError: Metaspace"}

  - name: metaspace fills at MaxMetaspaceSize
    why: HotSpot's flag bounds what is committed, and the Metaspace pool reports it.
    limits: {metaspace: 14m}
    program: {files: *classes, main: Classes$Measure, args: [Metaspace, "14"]}
    expect: {error: OutOfMemoryError, region: metaspace, stdout: [the limit is as set, full at the limit]}

  - name: a full class space is an error of metaspace with a message of its own
    why: HotSpot keeps classes' fixed parts in a space that CompressedClassSpaceSize bounds.
    requires: {vm: [builtin, hotspot, not zero, not builtin:jdk6, not builtin:jdk7], gc: [serial, parallel, g1, cms]}
    limits: {metaspace: 96m}
    flags: [-XX:CompressedClassSpaceSize=4m]
    program: {files: *classes, main: Classes$OneLoader}
    expect: {error: OutOfMemoryError, region: metaspace, message: Compressed class space}

  - name: metaspace has no limit by default
    why: HotSpot sets none, so classes that overflow a small limit fit.
    limits: {metaspace: ~}
    program:
      java: |
        import java.lang.management.*;
        public class Unlimited {
            public static void main(String[] args) {
                for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
                    if (pool.getName().equals("Metaspace")) System.out.println(pool.getUsage().getMax() < 0 ? "no limit" : "limited");
            }
        }
    expect: {stdout: no limit}

  - name: thirty thousand classes fit where no limit is set
    why: HotSpot's class space is 1 GiB by default.
    limits: {metaspace: ~}
    program: {files: *classes, main: Classes$Keep, args: ["10", "3500"]}

  - name: eight thousand small classes fit in 16 MiB
    why: Every HotSpot since 8 fits that many in one loader.
    limits: {metaspace: 16m}
    program: {files: *classes, main: Classes$Keep, args: ["1", "8000"]}

  - name: fifteen hundred loaders fit in 16 MiB
    why: HotSpot fits 2,000 or more with a small class each.
    limits: {metaspace: 16m}
    program: {files: *classes, main: Classes$Keep, args: ["1500", "1"]}

  - name: classes whose loaders are dropped never fill metaspace
    why: HotSpot unloads them before it gives up, as JLS 12.7 allows.
    program: {files: *classes, main: Classes$Discard, args: ["30000"]}

  - name: dropping a loader after the error gives all its room back
    why: HotSpot collects when metaspace is short, with no call of System.gc.
    program: {files: *classes, main: Classes$Refill}
    expect: {error: OutOfMemoryError, region: metaspace, stdout: all came back}

  - name: System.gc unloads a class whose loader is unreachable
    why: HotSpot unloads classes in every full collection.
    program: {files: *classes, main: Classes$Unload}
    expect: {stdout: class gone}

  - name: -Xnoclassgc keeps dropped classes until metaspace is full
    why: HotSpot's flag turns unloading off.
    flags: [-Xnoclassgc]
    program: {files: *classes, main: Classes$Discard, args: ["60000"]}
    expect: {error: OutOfMemoryError, region: metaspace}

  - name: passing MetaspaceSize starts a collection and is no limit
    why: On HotSpot it is the level at which classes are first unloaded.
    requires: {java: 11+, gc: serial}
    limits: {heap: 256m, metaspace: ~}
    flags: [-XX:MetaspaceSize=8m, -Xlog:gc]
    program: {files: *classes, main: Classes$Keep, args: ["10", "1200"]}
    expect: {stdout: Pause Full (Metadata GC Threshold)}

  - name: hidden classes unload while their loader lives
    why: A hidden class is not strongly linked to its loader unless it asks to be (JEP 371).
    requires: {java: 17+}
    program:
      java: |
        import java.lang.invoke.MethodHandles;
        public class Hidden {
            public static void main(String[] args) throws Exception {
                byte[] file = Hidden.class.getResourceAsStream("Hidden.class").readAllBytes();
                for (int i = 0; i < 12000; i++) MethodHandles.lookup().defineHiddenClass(file, false);
            }
        }

  - name: strong hidden classes stay as long as their loader
    why: The STRONG option ties a hidden class to its loader (JEP 371).
    requires: {java: 17+}
    program:
      java: |
        import java.lang.invoke.MethodHandles;
        public class Strong {
            public static void main(String[] args) throws Exception {
                byte[] file = Strong.class.getResourceAsStream("Strong.class").readAllBytes();
                try { for (int i = 0; i < 50000; i++) MethodHandles.lookup().defineHiddenClass(file, false, MethodHandles.Lookup.ClassOption.STRONG); }
                catch (OutOfMemoryError e) { return; }
            }
        }
    expect: {error: OutOfMemoryError, region: metaspace, caught: true}

  - name: static fields take heap and not metaspace
    why: HotSpot keeps a class's statics in its Class object, and what they refer to is on the heap anyway.
    limits: {heap: 16m}
    program:
      java: |
        public class Statics {
            static final byte[][] table = new byte[1000][];
            public static void main(String[] args) {
                try { for (int i = 0; ; i++) table[i] = new byte[64 * 1024]; } catch (OutOfMemoryError e) { table[0] = null; }
                for (int i = 0; i < table.length; i++) table[i] = null;
            }
        }
    expect: {error: OutOfMemoryError, region: heap}
