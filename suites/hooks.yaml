# The flags that act on the first OutOfMemoryError. Those that end the process do so before anything is thrown, so
# the error is known only from the JVM's banner.
defaults:
  tags: [hooks, hotspot]
  requires: {vm: [builtin, hotspot]}
  limits: {heap: 16m, direct: 1m}

x-provoke: &provoke |
  import java.io.File;
  public class Provoke {
      static Object kept;
      static void descend() { descend(); }
      static void provoke(String what) {
          if (what.equals("heap")) kept = new byte[64 << 20];
          if (what.equals("length")) kept = new byte[Integer.MAX_VALUE];
          if (what.equals("direct")) kept = java.nio.ByteBuffer.allocateDirect(2 << 20);
          if (what.equals("thread")) new Thread(null, null, "vast", 1L << 50).start();
          if (what.equals("stack")) descend();
          if (what.equals("forged")) throw new OutOfMemoryError("Java heap space");
      }
      public static void main(String[] args) {
          for (String what : args) try { provoke(what); } catch (VirtualMachineError e) { System.out.println("caught"); }
          int dumps = 0, marks = 0;
          for (File file : new File(".").listFiles()) {
              if (file.getName().endsWith(".hprof")) dumps++;
              if (file.getName().startsWith("mark")) marks++;
          }
          System.out.printf("%d dumps, %d marks.", dumps, marks);
      }
  }

cases:
  - name: by default an error triggers nothing
    why: HotSpot's hooks are all off unless asked for.
    program: {java: *provoke, args: [heap]}
    expect: {error: OutOfMemoryError, region: heap, stdout: [caught, "0 dumps, 0 marks."]}

  - name: ExitOnOutOfMemoryError ends the process though the error would be caught
    why: HotSpot exits with status 3 before it throws.
    flags: [-XX:+ExitOnOutOfMemoryError]
    program: {java: *provoke, args: [heap]}
    expect: {exit: 3, stdout: "Terminating due to java.lang.OutOfMemoryError: Java heap space"}

  - name: ExitOnOutOfMemoryError acts on the array-length limit
    why: HotSpot reports it as it does a full heap.
    flags: [-XX:+ExitOnOutOfMemoryError]
    program: {java: *provoke, args: [length]}
    expect: {exit: 3, stdout: "Terminating due to java.lang.OutOfMemoryError: Requested array size exceeds VM limit"}

  - name: ExitOnOutOfMemoryError acts on metaspace
    why: HotSpot reports it as it does a full heap.
    requires: {vm: [builtin, hotspot, not builtin:jdk6, not builtin:jdk7]}
    limits: {heap: 64m, metaspace: 12m}
    flags: [-XX:+ExitOnOutOfMemoryError]
    program: {files: [programs/Classes.java, programs/Definer.java], main: Classes$Refill}
    expect: {exit: 3, stdout: "Terminating due to java.lang.OutOfMemoryError: Metaspace"}

  - name: ExitOnOutOfMemoryError waits for the program's own request in a full heap
    why: HotSpot acts when an allocation fails, however full the heap is before.
    requires: {vm: [builtin, hotspot], gc: serial}
    flags: [-XX:+ExitOnOutOfMemoryError]
    program:
      java: |
        public class Patient {
            static Object kept;
            static void step(int size) { System.out.println("asking"); kept = new byte[size]; }
            public static void main(String[] args) { step(0); step(4 << 20); }
        }
    faults: [{exhaust: heap, at: {method: Patient.step, call: 2}, leave: 1m}]
    expect: {exit: 3, stdout: [asking, asking, Terminating due to]}

  - name: ExitOnOutOfMemoryError ignores direct memory, threads, overflows and forgeries
    why: HotSpot's hooks see only the errors of the heap, metaspace and the array-length limit.
    flags: [-XX:+ExitOnOutOfMemoryError]
    program: {java: *provoke, args: [direct, thread, stack, forged]}
    expect: {error: OutOfMemoryError, region: direct, stdout: [caught, caught, caught, caught]}

  - name: CrashOnOutOfMemoryError aborts the process
    why: HotSpot raises SIGABRT before it throws.
    flags: [-XX:+CrashOnOutOfMemoryError]
    program: {java: *provoke, args: [heap]}
    expect: {exit: 134, stdout: "Aborting due to java.lang.OutOfMemoryError: Java heap space"}

  - name: OnOutOfMemoryError runs its command once and the program goes on
    why: HotSpot's hooks fire for the first error only.
    flags: ["-XX:OnOutOfMemoryError=mktemp mark.XXXXXX"]
    program: {java: *provoke, args: [heap, heap]}
    expect: {error: OutOfMemoryError, region: heap, stdout: [Executing, caught, caught, "0 dumps, 1 marks."]}

  - name: HeapDumpOnOutOfMemoryError writes one dump and the program goes on
    why: HotSpot's hooks fire for the first error only.
    flags: [-XX:+HeapDumpOnOutOfMemoryError]
    program: {java: *provoke, args: [heap, heap]}
    expect: {error: OutOfMemoryError, region: heap, stdout: [Dumping heap to java_pid, Heap dump file created, "1 dumps, 0 marks."]}
