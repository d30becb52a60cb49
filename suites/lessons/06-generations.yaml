lesson:
  title: "An object's life: eden, the survivor spaces and old"
  parts:
    - text: >
        Most objects die young, so the heap has a young generation that is collected often and cheaply. It consists of
        eden, where objects are born, and two survivor spaces. What lives long enough is promoted to old.

        This program keeps one array, and counts the minor collections until it reaches old.
      case: a small object is promoted by the 16th minor collection
      ask: The tenuring threshold is 15. Which collection moves `keeper` to old?
      choices:
        - The first that finds a survivor space full
        - The 15th
        - The 16th
      answer: 3
      show: collections
      then: >
        Tutorials say that objects change survivor space when one fills. In fact every minor collection empties eden and
        one survivor space into the other. It copies only what is alive, so the garbage costs nothing.

        Each copy adds one to the object's age. It survives 15 times, and the 16th collection promotes it. (The full
        collection at the top is the program's own `System.gc()`.)
    - heading: A larger array
      text: The same program now keeps 700 KiB. A survivor space has 1 MiB.
      case: survivors that fill over half of their space are promoted early
      ask: Which collection promotes it now?
      choices: [The 1st, The 2nd, The 16th]
      answer: 2
      show: collections
      then: >
        When the survivors fill more than half of their space, the JVM lowers the threshold. Data that lives only a
        little longer then ends up in old, where it takes a full collection to free it.
    - heading: The fix
      text: With larger survivor spaces, the same array stays young for the whole time.
      case: a larger survivor space keeps the array young
  summary: >
    An object is promoted by age, or early if the survivor space is over half full, or at once if it does not fit there.

defaults:
  tags: [lesson]
  limits: {heap: 20m, young: 10m}
  flags: [-Xms20m]
  requires: {java: 17+, gc: serial}
  program:
    java: |
      import java.lang.management.*;

      public class Life {
          public static void main(String[] args) {
              GarbageCollectorMXBean minor = ManagementFactory.getGarbageCollectorMXBeans().get(0);
              MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                  .filter(pool -> pool.getName().equals("Tenured Gen")).findAny().get();
              System.gc(); // moves the JVM's own objects out of the way
              long before = old.getUsage().getUsed();

              byte[] keeper = new byte[Integer.parseInt(args[0]) * 1024];
              while (old.getUsage().getUsed() < before + keeper.length) {
                  byte[] garbage = new byte[256 * 1024];
              }
              System.out.println("promoted by minor collection " + minor.getCollectionCount() + ".");
          }
      }

cases:
  - name: a small object is promoted by the 16th minor collection
    why: An object is promoted once its age has reached MaxTenuringThreshold, which is 15.
    program: {args: [200]}
    expect: {stdout: collection 16.}

  - name: survivors that fill over half of their space are promoted early
    why: The threshold drops to the age at which survivors pass TargetSurvivorRatio, which is 50.
    program: {args: [700]}
    expect: {stdout: collection 2.}

  - name: a larger survivor space keeps the array young
    why: SurvivorRatio is the size of eden over that of one survivor space.
    program: {args: [700]}
    flags: [-Xms20m, "-XX:SurvivorRatio=3"]
    expect: {stdout: collection 16.}
