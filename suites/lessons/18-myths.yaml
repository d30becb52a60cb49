lesson:
  title: More that tutorials get wrong
  parts:
    - heading: '"The method area is PermGen, sized by MaxPermSize"'
      text: This program lists the JVM's memory pools outside the heap, and then starts a stock JVM with that flag.
      case: there is no PermGen, and its flag stops the JVM
      vms: stock
      ask: What does the flag do today?
      choices: [It sizes metaspace, It is ignored, The JVM does not start]
      answer: 3
      then: >
        Metaspace replaced PermGen in JDK 8. The list shows another point: compiled code is not in the method area either,
        but has pools of its own.
    - heading: The fix
      text: The flag to use is `-XX:MaxMetaspaceSize`. Without it, metaspace has no limit.
      case: MaxMetaspaceSize limits the method area
      vms: stock
    - heading: '"Static fields are in the method area"'
      text: "`Unsafe.staticFieldBase` gives the object that a static field is stored in."
      case: static fields are in the Class object
      ask: What is that object?
      choices: ["`null`, since the field is outside the heap", "The `Class` object, in the heap"]
      answer: 2
    - heading: '"The method area uses direct memory"'
      case: direct memory and metaspace have separate limits
      ask: With direct memory limited to 0, can the program still load a class?
      choices: ["Yes", "No"]
      answer: 1
      then: Both are native memory, outside the heap, but each has its own limit and its own error.
    - heading: '"Every object is allocated in the heap"'
      text: This program measures what its loop allocates, first as it starts and then once it is compiled.
      case: the compiler removes an allocation that does not escape
      vms: stock
      ask: How much does each `new Point` take in the end?
      choices: [24 bytes, Nothing]
      answer: 2
      then: >
        The Point never leaves the method, so the optimising compiler keeps its fields in registers and makes no object.
  summary: >
    Most tutorials describe JDK 6 with the Serial collector. When one makes a claim, write a case and run it. The lessons
    on the native stack, generations, large objects, collectors, big frames, loaders, interning and direct buffers each
    test another.

defaults:
  tags: [lesson]
  limits: {heap: 16m}
  requires: {java: 17+}

cases:
  - name: there is no PermGen, and its flag stops the JVM
    why: JEP 122 removed PermGen, and JDK 17 no longer knows its flags.
    requires: {vm: hotspot}
    program:
      java: |
        import java.lang.management.*;

        public class Perm {
            public static void main(String[] args) throws Exception {
                for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
                    if (pool.getType() == MemoryType.NON_HEAP) System.out.println(pool.getName());
                Process java = new ProcessBuilder(System.getProperty("java.home") + "/bin/java",
                    "-XX:MaxPermSize=64m", "-version").start();
                java.getErrorStream().transferTo(System.out);
                System.out.println("exit status " + java.waitFor());
            }
        }
    expect: {stdout: [Metaspace, Unrecognized VM option, exit status 1]}

  - name: MaxMetaspaceSize limits the method area
    why: JEP 122 moved class metadata to native memory, with a limit of its own.
    requires: {vm: hotspot}
    flags: ["-XX:MaxMetaspaceSize=64m"]
    program:
      java: |
        import java.lang.management.*;

        public class Limit {
            public static void main(String[] args) {
                for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
                    if (pool.getName().equals("Metaspace"))
                        System.out.println("Metaspace may take " + (pool.getUsage().getMax() >> 20) + " MiB");
            }
        }
    expect: {stdout: may take 64 MiB}

  - name: static fields are in the Class object
    why: Since JDK 7, HotSpot stores static fields in the class's mirror.
    program:
      java: |
        import java.lang.reflect.Field;
        import sun.misc.Unsafe;

        public class Statics {
            static int counter;

            public static void main(String[] args) throws Exception {
                Field field = Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                Unsafe unsafe = (Unsafe) field.get(null);
                Object base = unsafe.staticFieldBase(Statics.class.getDeclaredField("counter"));
                System.out.println("counter is stored in: " + base);
            }
        }
    expect: {stdout: "stored in: class Statics"}

  - name: direct memory and metaspace have separate limits
    why: MaxDirectMemorySize counts direct buffers only.
    limits: {direct: 0}
    program:
      java: |
        public class Separate {
            static class Late {}

            public static void main(String[] args) {
                System.out.println("loaded " + new Late().getClass());
                java.nio.ByteBuffer.allocateDirect(1);
            }
        }
    expect: {stdout: loaded class Separate$Late, error: OutOfMemoryError, region: direct}

  - name: the compiler removes an allocation that does not escape
    why: HotSpot's C2 replaces an object that does not escape by its fields.
    requires: {vm: hotspot}
    flags: [-Xbatch, "-XX:-TieredCompilation", "-XX:+DoEscapeAnalysis"]
    program:
      java: |
        import com.sun.management.ThreadMXBean;
        import java.lang.management.ManagementFactory;

        public class Escape {
            record Point(int x, int y) {}

            static int area(int side) {
                Point corner = new Point(side, side);
                return corner.x * corner.y;
            }

            static long bytesPerCall(int calls) {
                ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < calls; i++) area(i);
                return (threads.getCurrentThreadAllocatedBytes() - before) / calls;
            }

            public static void main(String[] args) {
                area(0); // loads Point
                System.out.println("at first: " + bytesPerCall(2000) + " bytes");
                bytesPerCall(100_000);
                System.out.println("compiled: " + bytesPerCall(2000) + " bytes");
            }
        }
    expect: {stdout: ["at first: 24 bytes", "compiled: 0 bytes"]}
    overrides:
      - when: {vm: zero}
        flags: [-Xint]
        expect: {stdout: ["at first: 24 bytes", "compiled: 24 bytes"]}
