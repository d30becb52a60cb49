lesson:
  title: Serial, Parallel and concurrent collectors
  parts:
    - text: >
        Serial stops the program and collects with one thread. Parallel stops it and uses several. G1 marks old while
        the program runs, and ZGC moves objects while it runs too. The same program now runs under each, on the stock
        JDK: it makes 200 MiB of garbage while it keeps 8 MiB. Counts and times vary from run to run.
      case: every collector runs the same program
      vms: stock
      ask: Which of them never stops the program?
      choices: [G1 and ZGC, Only ZGC, None of them]
      answer: 3
      then: >
        Even ZGC pauses, several times in each cycle, but briefly, and no longer for a larger heap. It pays with work
        beside the program, and with room to spare. The result of the program is the same under all four.
    - heading: Is it always 8:1:1?
      text: Tutorials give eden and the survivor spaces as 8:1:1. This program asks the JVM.
      case: the ratio of eden to a survivor space depends on the collector
      vms: stock
      ask: Under which collectors does that hold?
      choices: [All three, Serial and Parallel, Only Serial]
      answer: 3
      then: >
        Parallel starts at 6:1:1 and then resizes the spaces as it goes. G1 cuts the heap into equal regions, and sets no
        size for eden at all.
    - heading: Does a better collector cure a leak?
      text: This program logs 64 MiB of requests in a heap of 32 MiB, and keeps every one.
      case: no collector frees what is still reachable
      vms: stock
      ask: Under which collector does it finish?
      choices: [G1, ZGC, None of them]
      answer: 3
      then: The collectors differ in when and how they free garbage. They agree on what garbage is.
    - heading: The fix
      text: The fix is in the program, which now keeps only the latest 100 requests.
      case: a bounded log fits under every collector
      vms: stock
  summary: >
    Collectors trade pauses against throughput and room. None of them frees an object that is reachable, so none cures a
    leak. When you measure, name the collector: the default depends on the JDK and the machine.

defaults:
  tags: [lesson]
  limits: {heap: 120m}
  flags: [-Xms120m]
  requires: {java: 17-21, vm: hotspot}

cases:
  - name: every collector runs the same program
    why: The choice of collector does not change what a program computes (JVMS 2.5.3).
    program:
      java: |
        import java.lang.management.*;

        public class Churn {
            public static void main(String[] args) {
                byte[][] recent = new byte[1024][];
                for (int i = 0; i < 25_600; i++) recent[i % recent.length] = new byte[8 * 1024];
                System.gc();
                for (GarbageCollectorMXBean each : ManagementFactory.getGarbageCollectorMXBeans())
                    System.out.println(each.getName() + ": " + (each.getCollectionCount() > 0 ? "ran " : "idle, ")
                        + each.getCollectionCount() + " times, " + each.getCollectionTime() + " ms");
                System.out.println("kept " + recent.length + " arrays");
            }
        }
    matrix:
      - {gc: serial, expect: {stdout: ["Copy: ran", kept 1024]}}
      - {gc: parallel, expect: {stdout: ["PS Scavenge: ran", kept 1024]}}
      - {gc: g1, expect: {stdout: ["G1 Young Generation: ran", kept 1024]}}
      - {gc: zgc, expect: {stdout: ["ZGC Pauses: ran", kept 1024]}}

  - name: the ratio of eden to a survivor space depends on the collector
    why: SurvivorRatio is Serial's; Parallel starts from InitialSurvivorRatio.
    program:
      java: |
        import java.lang.management.*;

        public class Ratio {
            public static void main(String[] args) {
                long eden = 0, survivor = 0;
                for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
                    if (pool.getName().contains("Eden")) eden = pool.getUsage().getMax();
                    if (pool.getName().contains("Survivor")) survivor = pool.getUsage().getMax();
                }
                System.out.println(eden < 0 ? "no fixed sizes" : Math.round((double) eden / survivor) + ":1:1");
            }
        }
    matrix:
      - {gc: serial, expect: {stdout: "8:1:1"}}
      - {gc: parallel, expect: {stdout: "6:1:1"}}
      - {gc: g1, expect: {stdout: no fixed sizes}}

  - name: no collector frees what is still reachable
    why: A collector reclaims only objects that are unreachable (JLS 12.6.1).
    limits: {heap: 32m}
    flags: [-Xms32m]
    program:
      java: |
        import java.util.*;

        public class Requests {
            public static void main(String[] args) {
                Deque<byte[]> log = new ArrayDeque<>();
                for (int i = 0; i < 2048; i++) {
                    log.addLast(new byte[32 * 1024]);
                }
                System.out.println("kept " + log.size() + " requests");
            }
        }
    matrix: {gc: [serial, parallel, g1, zgc]}
    expect: {error: OutOfMemoryError, region: heap}

  - name: a bounded log fits under every collector
    why: OutOfMemoryError is thrown only when a collection cannot make room (java.lang.OutOfMemoryError).
    limits: {heap: 32m}
    flags: [-Xms32m]
    program:
      java: |
        import java.util.*;

        public class Requests {
            public static void main(String[] args) {
                Deque<byte[]> log = new ArrayDeque<>();
                for (int i = 0; i < 2048; i++) {
                    log.addLast(new byte[32 * 1024]);
                    if (log.size() > 100) log.removeFirst();
                }
                System.out.println("kept " + log.size() + " requests");
            }
        }
    matrix: {gc: [serial, parallel, g1, zgc]}
    expect: {stdout: kept 100 requests}
