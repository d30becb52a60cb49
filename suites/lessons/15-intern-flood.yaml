lesson:
  title: An intern flood, under JDK 6 and today
  parts:
    - text: >
        Tutorials say that interning without end overflows the constant pool, or the method area. This program interns
        40,000 different Strings and keeps them, under the rules of JDK 6 and under the current ones.
      case: a flood that is kept fills the region that holds the pool
      vms: ["builtin:jdk6", builtin]
      ask: Which error does a current JVM throw?
      choices:
        - "OutOfMemoryError: PermGen space"
        - "OutOfMemoryError: Metaspace"
        - "OutOfMemoryError: Java heap space"
      answer: 3
      then: >
        The tutorials describe JDK 6. Since JDK 7 interned Strings are in the heap, and no message mentions the pool. The
        diagnosis does, with the line that fills it.
    - heading: The fix
      text: The pool holds its Strings weakly. With only the latest ones kept, the same flood passes through it.
      case: the pool lets go of strings that nothing else holds
      vms: ["builtin:jdk6", builtin]
  summary: The string pool is no region of its own, and is never the holder. Look for what keeps the Strings.

defaults:
  tags: [lesson]
  limits: {heap: 8m, permgen: 4m}
  flags: [-Xms8m]
  requires: {java: 17+}

cases:
  - name: a flood that is kept fills the region that holds the pool
    why: Interned strings are in PermGen up to JDK 6, and in the heap since JDK 7.
    program:
      java: |
        import java.util.*;

        public class Flood {
            static final Deque<String> seen = new ArrayDeque<>();

            public static void main(String[] args) {
                String prefix = "ticket-".repeat(40);
                for (int i = 0; i < 40_000; i++) {
                    String ticket = prefix.concat(Integer.toString(i)).intern();
                    seen.add(ticket);
                }
                System.out.println("interned 40000 strings");
            }
        }
    expect: {error: OutOfMemoryError, region: heap, message: Java heap space}
    overrides:
      - when: {vm: "builtin:jdk6"}
        expect: {region: permgen, message: PermGen space}
      - when: {gc: parallel} # it may give up early, with "GC overhead limit exceeded"
        expect: {message: ~}

  - name: the pool lets go of strings that nothing else holds
    why: HotSpot's string table holds its entries weakly.
    program:
      java: |
        import java.util.*;

        public class Flood {
            static final Deque<String> seen = new ArrayDeque<>();

            public static void main(String[] args) {
                String prefix = "ticket-".repeat(40);
                for (int i = 0; i < 40_000; i++) {
                    String ticket = prefix.concat(Integer.toString(i)).intern();
                    seen.add(ticket);
                    if (seen.size() > 100) seen.remove();
                }
                System.out.println("interned 40000 strings");
            }
        }
    expect: {stdout: interned 40000 strings}
