lesson:
  title: Large objects
  parts:
    - text: >
        Tutorials say that large objects go straight to old. This heap has 8 MiB of eden and 12 MiB of old, and the
        program reports where an array of the size that it is given has gone.
      case: a large array is born in eden
      ask: Where does an array of 4 MiB go?
      choices: [To eden, To old]
      answer: 1
      then: >
        Under the Serial collector, size alone sends an object to old only if it is larger than all of eden, or if a
        flag asks for it. The next two runs show that.
    - case: an array that is larger than eden is born in old
    - case: PretenureSizeThreshold sends a large array to old
    - heading: Larger still
      case: no object spans the generations
      ask: The heap has 22 MiB and is nearly empty. Does an array of 14 MiB fit?
      choices: ["Yes", "No"]
      answer: 2
      then: An array needs one unbroken stretch of one space, and neither eden nor old is that large.
    - heading: The fix
      text: A smaller young generation leaves more for old. So would a larger heap, or several smaller arrays.
      case: a smaller young generation makes room in old
  summary: An OutOfMemoryError does not always mean a full heap. One request can be too large for any of its spaces.

defaults:
  tags: [lesson]
  limits: {heap: 22m, young: 10m}
  flags: [-Xms22m]
  requires: {java: 17+, gc: serial}
  program:
    java: |
      import java.lang.management.*;

      public class Large {
          public static void main(String[] args) {
              byte[] array = new byte[Integer.parseInt(args[0]) << 20];
              for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
                  if (pool.getType() == MemoryType.HEAP && pool.getUsage().getUsed() > array.length)
                      System.out.println("it is in " + pool.getName());
          }
      }

cases:
  - name: a large array is born in eden
    why: Serial has no size threshold unless PretenureSizeThreshold is set.
    program: {args: [4]}
    expect: {stdout: in Eden Space}

  - name: an array that is larger than eden is born in old
    why: What cannot fit in eden is allocated in old.
    program: {args: [10]}
    expect: {stdout: in Tenured Gen}

  - name: PretenureSizeThreshold sends a large array to old
    why: Objects above the threshold start in old.
    program: {args: [4]}
    flags: [-Xms22m, "-XX:PretenureSizeThreshold=1m"]
    expect: {stdout: in Tenured Gen}

  - name: no object spans the generations
    why: An object lies within one space.
    program: {args: [14]}
    expect: {error: OutOfMemoryError, region: heap}

  - name: a smaller young generation makes room in old
    why: Old has the part of the heap that the young generation does not.
    program: {args: [14]}
    limits: {young: 4m}
    expect: {stdout: in Tenured Gen}
