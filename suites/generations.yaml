# The Serial collector's generations: their sizes, what moves between them, and what the log says.
defaults:
  tags: [heap, generations, hotspot]
  requires: {vm: [builtin, hotspot], gc: serial}
  program: {files: programs/Pools.java}

cases:
  - name: by default the young generation is a third of the heap, split 8 to 1 to 1
    why: HotSpot's defaults are NewRatio=2 and SurvivorRatio=8, and it rounds each space down to 64 KiB.
    limits: {heap: 32m}
    expect: {stdout: "eden 8704, survivor 1088, old 21888, maxMemory 32440320."}

  - name: the heap's size is rounded up to 2 MiB
    why: HotSpot aligns the heap to its card table's pages.
    limits: {heap: 33m}
    expect: {stdout: "eden 9280, survivor 1152, old 23232, maxMemory 34471936."}

  - name: -Xmn sizes the young generation
    why: HotSpot gives the rest of the heap to the old generation.
    limits: {heap: 20m, young: 10m}
    expect: {stdout: "eden 8192, survivor 1024, old 10240, maxMemory 19922944."}

  - name: NewRatio divides the heap
    why: HotSpot makes the old generation that many times the young one.
    limits: {heap: 100m}
    flags: [-XX:NewRatio=3]
    expect: {stdout: "eden 20480, survivor 2560, old 76800, maxMemory 102236160."}

  - name: SurvivorRatio divides the young generation
    why: HotSpot makes eden that many times a survivor space.
    limits: {heap: 30m, young: 10000k}
    flags: [-XX:SurvivorRatio=6]
    expect: {stdout: "eden 7552, survivor 1216, old 20736, maxMemory 30212096."}

  - name: MaxNewSize caps the young generation
    why: On HotSpot it overrides NewRatio.
    limits: {heap: 60m}
    flags: [-XX:MaxNewSize=5m]
    expect: {stdout: "eden 4096, survivor 512, old 56320,"}

  - name: -Xms sets what is committed at the start
    why: HotSpot divides the initial heap by the same rules as the greatest.
    limits: {heap: 96m}
    flags: [-Xms30m]
    program: {args: [committed]}
    expect: {stdout: "eden 8192, survivor 1024, old 20480,"}

  - name: NewSize sets the young generation's initial size
    why: HotSpot commits the rest of -Xms to the old generation.
    limits: {heap: 96m}
    flags: [-Xms40m, -XX:NewSize=20m]
    program: {args: [committed]}
    expect: {stdout: "eden 16384, survivor 2048, old 20480,"}

---
defaults:
  tags: [heap, generations, hotspot]
  requires: {vm: [builtin, hotspot], gc: serial}
  limits: {heap: 40m, young: 10m} # each survivor space is 1 MiB
  program: {files: [programs/Promotion.java, programs/Pools.java], main: Promotion, args: ["8", "32"]}

cases:
  - name: a small object is promoted by the sixteenth young collection
    why: HotSpot's default MaxTenuringThreshold is 15.
    expect: {stdout: promoted by collection 16.}

  - name: MaxTenuringThreshold sets the age of promotion
    why: On HotSpot an object survives that many young collections and moves in the next.
    flags: [-XX:MaxTenuringThreshold=3]
    expect: {stdout: promoted by collection 4.}

  - name: MaxTenuringThreshold=0 skips the survivor spaces
    why: HotSpot then promotes whatever survives.
    flags: [-XX:MaxTenuringThreshold=0]
    expect: {stdout: promoted by collection 1.}

  - name: survivors that fill over half a survivor space are promoted early
    why: HotSpot lowers the threshold to keep the space within TargetSurvivorRatio, 50 by default.
    program: {args: ["20", "32"]}
    expect: {stdout: promoted by collection 2.}

  - name: TargetSurvivorRatio lets survivors fill more of their space
    why: HotSpot keeps the full threshold while the space is within that percentage.
    flags: [-XX:TargetSurvivorRatio=90]
    program: {args: ["20", "32"]}
    expect: {stdout: promoted by collection 16.}

  - name: what overflows the survivor space is promoted at once
    why: HotSpot copies to the old generation whatever does not fit.
    program: {args: ["100", "32"]}
    expect: {stdout: promoted by collection 1.}

  - name: a large object starts in eden
    why: HotSpot's Serial collector has no size threshold by default.
    program: {args: ["1", "4096"]}
    expect: {stdout: promoted by collection 1.}

  - name: an object above PretenureSizeThreshold starts in the old generation
    why: That is HotSpot's flag.
    flags: [-XX:PretenureSizeThreshold=1m]
    program: {args: ["1", "4096"]}
    expect: {stdout: born old}

  - name: an object larger than eden starts in the old generation
    why: HotSpot has nowhere else to put it.
    program: {args: ["1", "12000"]}
    expect: {stdout: born old}

---
defaults:
  tags: [heap, generations, hotspot]
  requires: {vm: [builtin, hotspot], gc: serial}
  limits: {heap: 20m, young: 10m}

x-logged: &logged |
  import java.nio.file.*;
  public class Logged {
      static Object last;
      public static void main(String[] args) throws Exception {
          for (int i = 0; i < 1200; i++) last = new byte[8 * 1024];
          System.gc();
          for (String file : args) for (String line : Files.readAllLines(Paths.get(file))) System.err.println(line);
      }
  }

cases:
  - name: no object spans the generations
    why: On HotSpot an object must fit in eden or in the old generation, however empty the heap is.
    limits: {heap: 64m, young: 20m}
    program:
      java: |
        public class Span {
            static Object kept;
            public static void main(String[] args) {
                kept = new byte[40000 * 1024];
                kept = null;
                System.out.println("40000 KiB fit");
                kept = new byte[46000 * 1024];
            }
        }
    expect: {error: OutOfMemoryError, region: heap, stdout: 40000 KiB fit}

  - name: live data larger than the old generation stays in the young one
    why: When promotion fails, HotSpot collects the whole heap and goes on.
    program:
      java: |
        public class Overfull {
            static Object last;
            public static void main(String[] args) {
                int[][] kept = new int[450][];
                for (int i = 0; i < kept.length; i++) { kept[i] = new int[8 * 1024]; kept[i][99] = i; last = new byte[32 * 1024]; }
                for (int i = 0; i < kept.length; i++) if (kept[i][99] != i) System.exit(9);
            }
        }

  - name: a young object that only an old one refers to survives young collections
    why: HotSpot's card table makes the old generation's references roots.
    program:
      java: |
        public class Cards {
            static Object last;
            public static void main(String[] args) {
                int[][] old = new int[5000][];
                System.gc();
                for (int i = 0; i < old.length; i++) { old[i] = new int[] {i}; last = new byte[8 * 1024]; }
                for (int i = 0; i < old.length; i++) if (old[i].length != 1 || old[i][0] != i) System.exit(9);
            }
        }

  - name: the heap grows from -Xms as live data does
    why: HotSpot commits more of the heap, up to -Xmx, before it gives up.
    limits: {heap: 64m, young: ~}
    flags: [-Xms8m]
    program:
      java: |
        public class Grows {
            public static void main(String[] args) {
                System.out.println(Runtime.getRuntime().totalMemory() <= 8 << 20 ? "started small" : "started large");
                byte[][] kept = new byte[600][64 * 1024];
                System.out.println(Runtime.getRuntime().totalMemory() > kept.length * 64 * 1024 ? "grew" : "miscounted");
            }
        }
    expect: {stdout: [started small, grew]}

  - name: short-lived garbage needs no full collection
    why: HotSpot's young collector reclaims it, and System.gc runs the other collector once.
    program:
      java: |
        import java.lang.management.*;
        public class Counts {
            static Object last;
            static void report(String when) {
                for (GarbageCollectorMXBean c : ManagementFactory.getGarbageCollectorMXBeans())
                    if (c.getName().equals("MarkSweepCompact")) System.out.printf("%s: %d full.%n", when, c.getCollectionCount());
            }
            public static void main(String[] args) {
                for (int i = 0; i < 8000; i++) last = new byte[8 * 1024];
                report("garbage");
                System.gc();
                report("explicit");
            }
        }
    expect: {stdout: ["garbage: 0 full.", "explicit: 1 full."]}

  - name: -verbose:gc logs each collection with its cause
    why: Log viewers read HotSpot's format.
    flags: [-Xms20m, -verbose:gc]
    program: {java: *logged}
    expect: {stdout: ["[gc] Using Serial", "GC(0) Pause Young (Allocation Failure) ", "M(19M) ", "GC(1) Pause Full (System.gc()) "]}
    overrides:
      - when: {java: "=8"}
        expect: {stdout: ["[GC (Allocation Failure) ", "K(19456K), ", "[Full GC (System.gc()) "]}

  - name: -Xlog:gc* logs each generation
    why: Log viewers read HotSpot's format.
    requires: {java: 11+}
    flags: [-Xms20m, "-Xlog:gc*"]
    program: {java: *logged}
    expect: {stdout: ["[gc,heap", "GC(0) DefNew: ", "(9216K)", "GC(0) Tenured: ", "(10240K)"]}

  - name: -Xlog:gc:file writes the log to a file
    why: That is HotSpot's syntax.
    requires: {java: 11+}
    flags: ["-Xlog:gc:file=gc.log"]
    program: {java: *logged, args: [gc.log]}
    expect: {stderr: [Pause Young (Allocation Failure), Pause Full (System.gc())]}
