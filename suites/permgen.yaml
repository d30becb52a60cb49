# PermGen, in the built-in VM's models of JDK 6 and JDK 7. Run with --vm builtin:jdk6 --vm builtin:jdk7.
# The rules are drawn from those releases' sources, and were not measured on them.
defaults:
  tags: [permgen, hotspot]
  requires: {vm: [builtin:jdk6, builtin:jdk7]}
  limits: {heap: 64m, permgen: 12m}

x-classes: &classes [programs/Classes.java, programs/Definer.java]
x-flood: &flood |
  import java.util.*;
  public class Flood {
      public static void main(String[] args) {
          List<String> kept = new ArrayList<>();
          String padding = new String(new char[200]);
          for (int i = 0; ; i++) kept.add(padding.concat(Integer.toString(i)).intern());
      }
  }
x-identity: &identity |
  public class Identity {
      public static void main(String[] args) {
          String built = new StringBuilder("spill").append("way-47").toString();
          System.out.println(built.intern() == built ? "the same object" : "a copy");
      }
  }

cases:
  - name: classes without end fill PermGen
    why: Before Java 8, HotSpot kept class metadata in the permanent generation.
    program: {files: *classes, main: Classes$OneLoader}
    expect: {error: OutOfMemoryError, region: permgen, message: PermGen space, in: Definer.define}

  - name: PermGen fills at MaxPermSize
    why: That was HotSpot's flag, and the Perm Gen pool reported it.
    limits: {permgen: ~}
    flags: [-XX:PermSize=8m, -XX:MaxPermSize=14m]
    program: {files: *classes, main: Classes$Measure, args: [Perm Gen, "14"]}
    expect: {error: OutOfMemoryError, region: permgen, stdout: [the limit is as set, full at the limit]}

  - name: classes whose loaders are dropped never fill PermGen
    why: HotSpot's full collection swept the permanent generation too.
    program: {files: *classes, main: Classes$Discard, args: ["30000"]}

  - name: a class that a full PermGen refused can be defined once there is room
    why: On HotSpot a refused definition left nothing behind.
    program: {files: *classes, main: Classes$Retry}
    faults: [{exhaust: permgen, at: {method: Classes$Retry.load}}]
    expect: {error: OutOfMemoryError, region: permgen, in: Classes$Retry.load, stdout: "42"}

  - name: a refused request for PermGen fails that one class
    why: An injected refusal leaves by the same path as a real shortage, with HotSpot's message.
    program: {files: *classes, main: Classes$Retry}
    faults: [{fail: permgen, at: {method: Classes$Retry.load}, request: 5}]
    expect: {error: OutOfMemoryError, region: permgen, message: PermGen space, stdout: "42"}

  - name: in JDK 6 a flood of interned strings fills PermGen
    why: HotSpot 6 copied each string into the permanent generation to intern it.
    requires: {vm: builtin:jdk6}
    limits: {permgen: ~}
    flags: [-XX:MaxPermSize=10m]
    program: {java: *flood}
    expect: {error: OutOfMemoryError, region: permgen, message: PermGen space, in: java.lang.String.intern}

  - name: in JDK 7 the same flood fills the heap
    why: HotSpot 7 kept the caller's string, on the heap.
    requires: {vm: builtin:jdk7}
    limits: {heap: 24m, permgen: 10m}
    program: {java: *flood}
    expect: {error: OutOfMemoryError, region: heap, message: Java heap space}

  - name: in JDK 6 interning a new string returns a copy
    why: HotSpot 6 copied it into the permanent generation.
    requires: {vm: builtin:jdk6}
    program: {java: *identity}
    expect: {stdout: a copy}

  - name: in JDK 7 interning a new string returns that string
    why: HotSpot 7 kept the caller's string.
    requires: {vm: builtin:jdk7}
    program: {java: *identity}
    expect: {stdout: the same object}

  - name: in JDK 6 intern pressure leaves the heap alone
    why: HotSpot 6 kept interned strings in the permanent generation.
    requires: {vm: builtin:jdk6}
    program:
      java: |
        public class Pressed {
            static final String[] names = new String[5000];
            static void name(int count) {
                System.out.println(new byte[8 << 20].length);
                for (int i = 0; i < count; i++) names[i] = Integer.toString(~i).intern();
            }
            public static void main(String[] args) { name(1); name(names.length); }
        }
    faults: [{exhaust: intern, at: {method: Pressed.name, call: 2}, leave: 16k}]
    expect: {error: OutOfMemoryError, region: permgen, in: Pressed.name, stdout: ["8388608", "8388608"]}

  - name: in JDK 6 discarded interned strings never fill PermGen
    why: HotSpot 6 dropped unreachable entries in a full collection.
    requires: {vm: builtin:jdk6}
    program:
      java: |
        public class Passing {
            public static void main(String[] args) {
                String padding = new String(new char[500]);
                for (int i = 0; i < 60000; i++) padding.concat(Integer.toString(i)).intern();
            }
        }
