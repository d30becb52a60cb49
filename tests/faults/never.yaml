# None of these may pass. Each `why` is text that the verdict's reasons must contain.
defaults:
  limits: {heap: 16m, direct: 1m}
  program:
    java: |
      public class Quiet {
          static void step() {}
          static native void outside();
          public static void main(String[] args) { step(); }
      }

cases:
  - name: a call that never comes
    why: call 2 of Quiet.step, and there were 1
    faults: [{exhaust: heap, at: {method: Quiet.step, call: 2}}]
  - name: a class that is never loaded
    why: was never loaded
    faults: [{exhaust: heap, at: {method: pkg.Quiet.step}}]
  - name: a method that does not exist
    why: there is no method Quiet.stop
    faults: [{exhaust: heap, at: {method: Quiet.stop}}]
  - name: a native method
    why: native or abstract
    faults: [{exhaust: heap, at: {method: Quiet.outside}}]
  - name: a line with no code
    why: no loaded class has code at Quiet.java:3
    faults: [{exhaust: heap, at: {line: "Quiet.java:3"}}]
  - name: a line that is reached too seldom
    why: arrival 5 at Quiet.java:2, and there were 1
    faults: [{exhaust: heap, at: {line: "Quiet.java:2", call: 5}}]
  - name: more heap to leave than is free
    why: more than the free space
    faults: [{exhaust: heap, leave: 16m}]
  - name: more direct memory to leave than is free
    why: more than the free space
    program:
      java: |
        public class Half {
            static Object kept = java.nio.ByteBuffer.allocateDirect(600 * 1024);
            public static void main(String[] args) {}
        }
    faults: [{exhaust: direct, leave: 512k}]
  - name: more metaspace to leave than is free
    why: more than the free space
    limits: {metaspace: 12m}
    faults: [{exhaust: metaspace, leave: 12m}]
  - name: a metaspace with no limit
    why: no limit
    faults: [{exhaust: metaspace}]
  - name: metaspace ballast that would set off a hook
    why: hook
    limits: {metaspace: 12m}
    flags: [-XX:+ExitOnOutOfMemoryError]
    faults: [{exhaust: metaspace}]
    expect: {exit: 3}
