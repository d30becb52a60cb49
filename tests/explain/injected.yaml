# Each kind of fault, met by a program that holds enough to look like a leak.
defaults:
  limits: {heap: 16m, metaspace: 8m, permgen: 8m, direct: 4m}
  program:
    java: |
      import java.util.*;
      public class Victim {
          static final List<Object> kept = new ArrayList<>();
          static void work() throws Exception {
              kept.add(new byte[1 << 20]);
              kept.add(java.nio.ByteBuffer.allocateDirect(1 << 20));
              kept.add(new ArrayList<Victim>() { int a, b, c; });
              for (int i = 0; i < 9000; i++) kept.add(Integer.toString(i).intern());
          }
          public static void main(String[] args) throws Exception {
              for (int i = 0; i < 9000; i++) kept.add(new byte[1000]);
              kept.add(java.nio.ByteBuffer.allocateDirect(2 << 20));
              work();
          }
      }
  expect: {error: OutOfMemoryError}

cases:
  - {name: heap, faults: {exhaust: heap, at: {method: Victim.work}}}
  - {name: intern, faults: {exhaust: intern, at: {method: Victim.work}}}
  - {name: direct, faults: {exhaust: direct, at: {method: Victim.work}}}
  - {name: metaspace, faults: {exhaust: metaspace, at: {method: Victim.work}}}
  - {name: permgen, faults: {exhaust: permgen, at: {method: Victim.work}}}
  - {name: stack, faults: {exhaust: stack, at: {method: Victim.work}}, expect: {error: StackOverflowError}}
  - {name: refusal, faults: {fail: heap, at: {method: Victim.work}}}
