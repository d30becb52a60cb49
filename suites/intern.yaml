# The pool of interned strings. It is no region: these cases check which region it fills, and what it lets go.
defaults:
  tags: [intern, spec]
  limits: {heap: 16m, metaspace: 16m}

cases:
  - name: equal strings intern to one object, which is the literal
    why: String literals are interned, and intern returns the pool's string (JLS 3.10.5).
    program:
      java: |
        public class Pool {
            public static void main(String[] args) {
                String literal = "weir-19", copy = new String(literal);
                System.out.println(copy != literal && copy.intern() == literal ? "one object" : "two objects");
            }
        }
    expect: {stdout: one object}

  - name: interned strings keep their identity through exhaustion
    why: s.intern() == t.intern() exactly if s.equals(t) (java.lang.String.intern).
    program:
      java: |
        import java.util.*;
        public class Stable {
            static void fill() { for (List<byte[]> kept = new ArrayList<>();;) kept.add(new byte[64 * 1024]); }
            public static void main(String[] args) {
                String[] names = new String[2000];
                for (int i = 0; i < names.length; i++) names[i] = Integer.toString(~i).intern();
                try { fill(); } catch (OutOfMemoryError e) {
                    for (int i = 0; i < names.length; i++) if (Integer.toString(~i).intern() != names[i]) System.exit(9);
                }
            }
        }
    expect: {error: OutOfMemoryError, region: heap, caught: true}

  - name: a live class's literal stays in the pool under pressure
    why: A literal always refers to the same instance (JLS 3.10.5).
    program:
      java: |
        public class Literal {
            static int hash() { return System.identityHashCode("sluice-83"); }
            static void pressed() {}
            public static void main(String[] args) {
                int before = hash();
                pressed();
                System.gc();
                boolean same = hash() == before && System.identityHashCode("sluice-".concat("83").intern()) == before;
                System.out.println(same ? "the same literal" : "another object");
            }
        }
    faults: [{exhaust: intern, at: {method: Literal.pressed}, until: return}]
    expect: {stdout: the same literal}

  - name: threads that intern the same strings get the same objects
    why: The pool holds one string for each value (java.lang.String.intern).
    program:
      java: |
        public class Racers extends Thread {
            final String[] names = new String[3000];
            public void run() { for (int i = 0; i < names.length; i++) names[i] = Integer.toString(~i).intern(); }
            public static void main(String[] args) throws Exception {
                Racers a = new Racers(), b = new Racers();
                a.start(); b.start(); a.join(); b.join();
                for (int i = 0; i < a.names.length; i++) if (a.names[i] != b.names[i]) System.exit(9);
            }
        }

---
defaults:
  tags: [intern, hotspot]
  requires: {vm: [builtin, hotspot, not builtin:jdk6]}
  limits: {heap: 16m, metaspace: 16m}

x-idle: &idle |
  public class Idle {
      public static void main(String[] args) {}
  }

cases:
  - name: a flood of kept interned strings fills the heap and not metaspace
    why: Since Java 7, HotSpot keeps interned strings on the heap.
    program:
      java: |
        import java.util.*;
        public class Flood {
            static void flood() {
                List<String> kept = new ArrayList<>();
                String padding = new String(new char[400]);
                for (int i = 0; ; i++) kept.add(padding.concat(Integer.toString(i)).intern());
            }
            public static void main(String[] args) { flood(); }
        }
    expect: {error: OutOfMemoryError, region: heap, in: Flood.flood}

  - name: discarded interned strings never fill the heap
    why: HotSpot's string table holds its entries weakly.
    program:
      java: |
        public class Passing {
            public static void main(String[] args) {
                String padding = new String(new char[1000]);
                for (int i = 0; i < 40000; i++) padding.concat(Integer.toString(i)).intern();
            }
        }

  - name: an interned string that nothing holds is collected
    why: HotSpot's string table holds its entries weakly.
    program:
      java: |
        import java.lang.ref.WeakReference;
        public class Forgotten {
            public static void main(String[] args) {
                WeakReference<String> name = new WeakReference<>("culvert-".concat("61").intern());
                System.gc();
                System.out.println(name.get() == null ? "collected" : "immortal");
            }
        }
    expect: {stdout: collected}

  - name: intern pressure fails the next word in the heap
    why: On HotSpot the pool's strings compete with every other object for the heap.
    program:
      java: |
        public class Lexicon {
            static final String[] words = new String[100000];
            static void learn(int i) { words[i] = Integer.toHexString(i).concat("-word").intern(); }
            public static void main(String[] args) { for (int i = 0; i < words.length; i++) learn(i); }
        }
    faults: [{exhaust: intern, at: {method: Lexicon.learn, call: 50}, leave: 8k}]
    expect: {error: OutOfMemoryError, region: heap, in: Lexicon.learn}

  - name: the heap is whole again once intern pressure ends
    why: HotSpot drops the table's dead entries before it gives up.
    program:
      java: |
        public class Relief {
            static byte[] make() { return new byte[4 << 20]; }
            public static void main(String[] args) {
                try { make(); } catch (OutOfMemoryError e) { System.out.println(make().length); }
            }
        }
    faults: [{exhaust: intern, at: {method: Relief.make}}]
    expect: {error: OutOfMemoryError, region: heap, caught: true, stdout: "4194304"}

  - name: a literal first used after an equal string was interned is that string
    why: HotSpot resolves literals lazily, and keeps the caller's string in the pool.
    program:
      java: |
        public class Lazy {
            public static void main(String[] args) {
                String built = new StringBuilder("spill").append("way-47").toString();
                System.out.println(built.intern() == built ? "kept" : "copied");
                System.out.println(built == "spillway-47" ? "lazy" : "eager");
            }
        }
    expect: {stdout: [kept, lazy]}

  - name: the string table has 65536 buckets by default
    why: That is HotSpot's default since 11; on 7 and 8 it is 60013.
    flags: [-XX:+PrintStringTableStatistics]
    program: {java: *idle}
    expect: {stdout: ["StringTable statistics:", "Number of buckets       :     65536 "]}
    overrides:
      - {when: {java: "=8"}, expect: &prime {stdout: ["StringTable statistics:", "Number of buckets       :     60013 "]}}
      - {when: {vm: builtin:jdk7}, expect: *prime}

  - name: StringTableSize sets the number of buckets
    why: HotSpot rounds it up to a power of two since 11.
    flags: [-XX:+PrintStringTableStatistics, -XX:StringTableSize=10007]
    program: {java: *idle}
    expect: {stdout: ["StringTable statistics:", "Number of buckets       :     16384 "]}
    overrides:
      - {when: {java: "=8"}, expect: &exact {stdout: ["StringTable statistics:", "Number of buckets       :     10007 "]}}
      - {when: {vm: builtin:jdk7}, expect: *exact}

  - name: a small string table takes many times its size in strings
    why: On HotSpot StringTableSize is no limit; the table chains, and since 11 it grows.
    flags: [-XX:StringTableSize=1009]
    program:
      java: |
        public class Crowded {
            public static void main(String[] args) {
                String[] names = new String[40000];
                for (int i = 0; i < names.length; i++) names[i] = Integer.toString(~i).intern();
                for (int i = 0; i < names.length; i += 7) if (Integer.toString(~i).intern() != names[i]) System.exit(9);
            }
        }

  - name: the string table doubles when its chains grow long
    why: HotSpot grows it since 11, in the background; the built-in VM does so at once, at two entries to a bucket.
    requires: {vm: [builtin, not builtin:jdk6, not builtin:jdk7]}
    flags: [-XX:StringTableSize=1024, -XX:+PrintStringTableStatistics]
    program:
      java: |
        public class Grown {
            static final String[] names = new String[20000];
            public static void main(String[] args) { for (int i = 0; i < names.length; i++) names[i] = Integer.toString(~i).intern(); }
        }
    expect: {stdout: "Number of buckets       :     16384 "}
