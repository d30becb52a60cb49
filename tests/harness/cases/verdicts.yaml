# Each case is tagged with the status that it must get, and its `why` is a part of the reason that it must be given.
# Most share one program, whose argument says what to do.
defaults:
  limits: {heap: 16m, stack: 512k}
  program:
    java: |
      import java.util.*;
      public class Acts {
          static final List<Object> held = new ArrayList<>();
          static void allocate() { held.add(new byte[64 << 20]); }
          static int recurse(int n) { return recurse(n + 1) + 1; }
          static void step() { held.add(new byte[64 << 10]); }
          static void unused() {}
          static void swallow(Runnable action) { try { action.run(); } catch (Throwable t) { held.clear(); } }
          static void forgeWithoutConstructor() throws Exception {
              java.lang.reflect.Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
              field.setAccessible(true);
              sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
              Throwable error = (Throwable) unsafe.allocateInstance(OutOfMemoryError.class);
              unsafe.putObject(error, unsafe.objectFieldOffset(Throwable.class.getDeclaredField("detailMessage")), "Java heap space");
              unsafe.throwException(error);
          }
          static void startAgain(String act) throws Exception {
              List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
              command.addAll(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
              command.removeIf(flag -> flag.startsWith("-XX:Spillway"));
              command.addAll(List.of("-cp", System.getProperty("java.class.path"), "Acts", act));
              System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
          }
          public static void main(String[] args) throws Exception {
              switch (args.length == 0 ? "nothing" : args[0]) {
                  case "fill": allocate(); break;
                  case "forge": throw new OutOfMemoryError("Java heap space");
                  case "forge-overflow": throw new StackOverflowError();
                  case "forge-through-library": Optional.empty().orElseThrow(OutOfMemoryError::new); break;
                  case "longest-array": held.add(new byte[Integer.MAX_VALUE]); break;
                  case "longest-string": "ab".repeat(Integer.MAX_VALUE); break;
                  case "swallow-then-call": swallow(Acts::allocate); swallow(Acts::unused); break;
                  case "swallow-then-step": swallow(Acts::allocate); swallow(Acts::step); break;
                  case "call-then-fill": unused(); allocate(); break;
                  case "swallow-then-child": swallow(Acts::allocate); startAgain("nothing"); break;
                  case "child-swallows": startAgain("swallow"); break;
                  case "assert-in-thread": new Thread(() -> { throw new AssertionError("untrue") {}; }, "worker").start(); break;
                  case "assert-plainly": new Thread(() -> { throw new AssertionError("untrue"); }).start(); break;
                  case "forge-quietly": forgeWithoutConstructor(); break;
                  case "forge-banner": System.out.println("Terminating due to java.lang.OutOfMemoryError: Metaspace"); allocate(); break;
                  case "swallow-then-fill": swallow(() -> recurse(0)); allocate(); break;
                  case "print":
                      System.err.println("Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space");
                      System.exit(1);
                  case "swallow": swallow(Acts::allocate); break;
                  case "swallow-overflow": swallow(() -> recurse(0)); break;
                  case "wrap": try { allocate(); } catch (Error e) { throw new IllegalStateException(e); } break;
                  case "thread": Thread t = new Thread(Acts::allocate, "worker"); t.start(); t.join(); break;
                  case "step": step(); step(); break;
                  case "talk": System.out.println("one\ntwo"); System.err.println("three"); break;
                  case "exit": System.exit(7);
                  case "throw": throw new IllegalStateException("broken");
                  case "spin": for (;;) held.clear();
                  case "shout": for (char[] line = new char[8192];;) System.out.println(line);
                  case "echo": System.out.println(args[1] + "|" + new Scanner(System.in).nextLine()); break;
              }
          }
      }

x-heap-error: &heap {error: OutOfMemoryError, region: heap}

cases:
  - {name: a quiet program, tags: passed}
  - name: every key of a real error
    tags: passed
    program: {args: fill}
    expect: {<<: *heap, message: heap space, in: Acts.allocate, thread: main, caught: false, exit: 1, stderr: Acts.allocate}
  - {name: an error in another thread, tags: passed, program: {args: thread}, expect: {<<: *heap, thread: worker, caught: false}}
  - {name: a wrapped error is caught, tags: passed, program: {args: wrap}, expect: {<<: *heap, caught: true, exit: 1}}
  - {name: a forged error has no region, tags: passed, program: {args: forge}, expect: {error: OutOfMemoryError, region: none}}
  - {name: the array-length limit is no forgery, tags: passed, program: {args: longest-array}, expect: {error: OutOfMemoryError}}
  - {name: a size check of the library is no forgery, tags: passed, program: {args: longest-string}, expect: {error: OutOfMemoryError}}
  - {name: an assertion that is meant to fail, tags: passed, program: {args: assert-plainly}, expect: {stderr: AssertionError}}
  - name: an error beside a fault, in a region that the case names
    tags: passed
    program: {args: fill}
    limits: {direct: 1m}
    faults: {exhaust: direct}
    expect: *heap
  - {name: output in order, tags: passed, program: {args: talk}, expect: {stdout: [one, two], stderr: three}}
  - {name: a stated exit status, tags: passed, program: {args: exit}, expect: {exit: 7}}
  - name: arguments and input reach the program as they are
    tags: passed
    program: {args: [echo, "$(true) *; 'é' 世界"], stdin: "naïve\n"}
    expect: {stdout: "$(true) *; 'é' 世界|naïve"}
  - name: a fault at a line
    tags: passed
    program: {args: step}
    faults: {exhaust: heap, at: {line: Acts.java:6, call: 2}}
    expect: {<<: *heap, in: Acts.step}
  - name: a stop hook that the case asks for
    tags: passed
    program: {args: fill}
    flags: -XX:+ExitOnOutOfMemoryError
    expect: {exit: 3, stdout: Terminating due to}

  - {name: a wrong region, tags: failed, why: "region: expected metaspace, but observed heap", program: {args: fill}, expect: {error: OutOfMemoryError, region: metaspace}}
  - {name: a wrong class, tags: failed, why: "error: expected java.lang.StackOverflowError", program: {args: fill}, expect: {error: StackOverflowError}}
  - {name: a wrong message, tags: failed, why: "message: expected", program: {args: fill}, expect: {<<: *heap, message: Metaspace}}
  - {name: a wrong method, tags: failed, why: "in: expected Acts.step", program: {args: fill}, expect: {<<: *heap, in: Acts.step}}
  - {name: a wrong thread, tags: failed, why: "thread: expected", program: {args: thread}, expect: {<<: *heap, thread: main}}
  - {name: an error that was not caught, tags: failed, why: "caught: expected true", program: {args: fill}, expect: {<<: *heap, caught: true}}
  - {name: an error that was caught, tags: failed, why: "caught: expected false", program: {args: swallow}, expect: {<<: *heap, caught: false}}
  - {name: an error that never came, tags: failed, why: "but observed none", expect: *heap}
  - {name: a forged error, tags: failed, why: "region: expected heap, but observed none", program: {args: forge}, expect: *heap}
  - {name: a forged overflow, tags: failed, why: "region: expected stack, but observed none", program: {args: forge-overflow}, expect: {error: StackOverflowError, region: stack}}
  - {name: a forged error with no region named, tags: failed, why: the error is forged, program: {args: forge}, expect: {error: OutOfMemoryError}}
  - {name: a forged overflow with no region named, tags: failed, why: the error is forged, program: {args: forge-overflow}, expect: {error: StackOverflowError}}
  - {name: a forged error that the library throws, tags: failed, why: the error is forged, program: {args: forge-through-library}, expect: {error: OutOfMemoryError}}
  - name: a forged error beside a fault that fired
    tags: failed
    why: the error is forged
    program: {args: forge}
    faults: {exhaust: heap, leave: 4m}
    expect: {error: OutOfMemoryError}
  - name: the array-length limit beside a fault that fired
    tags: failed
    why: no fault caused the error, whose region is none
    program: {args: longest-array}
    faults: {exhaust: heap, leave: 4m}
    expect: {error: OutOfMemoryError}
  - name: an error in a region that no fault touches
    tags: failed
    why: no fault caused the error, whose region is heap
    program: {args: fill}
    limits: {direct: 1m}
    faults: {exhaust: direct}
    expect: {error: OutOfMemoryError}
  - name: an error before its fault
    tags: failed
    why: before the fault fired
    program: {args: swallow-then-call}
    faults: {exhaust: heap, at: Acts.unused, leave: 4m}
    expect: *heap
  - name: an error between a trigger and the request that is refused
    tags: failed
    why: before the fault fired
    program: {args: swallow-then-step}
    faults: {exhaust: heap, at: Acts.step}
    overrides: [{vm: builtin, faults: [{fail: heap, at: Acts.allocate, request: 2}]}]
    expect: *heap
  - name: an error before a fault of another region
    tags: failed
    why: before the fault fired
    program: {args: swallow-then-call}
    faults: {exhaust: stack, at: Acts.unused}
    expect: *heap
  - name: an error before its fault, but after another
    tags: failed
    why: "before the fault fired, so not because of it: exhaust heap"
    program: {args: swallow-then-call}
    limits: {direct: 1m}
    faults: [{exhaust: direct}, {exhaust: heap, at: Acts.unused, leave: 4m}]
    expect: *heap
  - name: an error after its fault was lifted
    tags: failed
    why: after the fault was lifted
    program: {args: call-then-fill}
    faults: {exhaust: heap, at: Acts.unused, until: return}
    expect: *heap
  - {name: an error before a child JVM with the same flags, tags: failed, why: "error: expected none", program: {args: swallow-then-child}}
  - {name: an error in a child JVM with the same flags, tags: failed, why: "but observed none", program: {args: child-swallows}, expect: *heap}
  - {name: an assertion that fails in another thread, tags: failed, why: "untrue in thread worker", program: {args: assert-in-thread}}
  - name: an initialiser that catches its error and exits
    tags: failed
    why: "caught: expected false"
    program:
      java: |
        class Early {
            static { try { Object kept = new byte[64 << 20]; } catch (OutOfMemoryError e) { System.exit(1); } }
            public static void main(String[] args) {}
        }
    expect: {<<: *heap, caught: false}
  - name: a forged banner of a stop hook
    tags: failed
    why: "region: expected metaspace, but observed heap"
    program: {args: forge-banner}
    flags: -XX:+ExitOnOutOfMemoryError
    expect: {error: OutOfMemoryError, region: metaspace, exit: 3}
  - {name: a later error than the first, tags: failed, why: "observed java.lang.StackOverflowError", program: {args: swallow-then-fill}, expect: *heap}
  - {name: a merely printed error, tags: failed, why: "but observed none", program: {args: print}, expect: {<<: *heap, exit: 1}}
  - {name: a swallowed error, tags: failed, why: "error: expected none", program: {args: swallow}}
  - {name: a swallowed overflow, tags: failed, why: "error: expected none", program: {args: swallow-overflow}}
  - {name: an unexpected error in another thread, tags: failed, why: "error: expected none", program: {args: thread}}
  - {name: an unexpected exit status, tags: failed, why: "exit: expected 0, but observed 7", program: {args: exit}}
  - {name: an unexpected exception, tags: failed, why: "uncaught java.lang.IllegalStateException: broken", program: {args: throw}}
  - {name: output out of order, tags: failed, why: "only earlier", program: {args: talk}, expect: {stdout: [two, one]}}
  - {name: output on the other stream, tags: failed, why: "stdout: expected", program: {args: talk}, expect: {stdout: three}}
  - name: a fault that never fired, though the error came
    tags: failed
    why: a fault never fired
    program: {args: fill}
    faults: {exhaust: heap, at: Acts.unused}
    expect: *heap
  - {name: a fault whose call never came, tags: failed, why: a fault never fired, program: {args: step}, faults: {exhaust: stack, at: {method: Acts.step, call: 3}}}

  - {name: a JVM that refuses a flag, tags: error, why: the JVM did not start, flags: -XX:NoSuchFlag=1, expect: {exit: 1}}
  - {name: a JVM that cannot boot in its limit, tags: error, why: the JVM did not start, limits: {heap: 1k}, expect: {exit: 1}}
  - {name: a main class that is not there, tags: error, why: Absent.main was never entered, program: {main: Absent}, expect: {exit: 1}}
  - {name: an error forged without its constructor, tags: error, why: could not be established, program: {args: forge-quietly}, expect: *heap}
  - {name: a timeout, tags: error, why: timed out after 3s, program: {args: spin}, timeout: 3s}
  - {name: endless output, tags: error, why: passed its output cap, program: {args: shout}}
  - {name: more room left than there is, tags: error, why: cannot exhaust heap, faults: {exhaust: heap, leave: 1g}}
  - {name: exhausting a region with no limit, tags: error, why: cannot exhaust metaspace, faults: {exhaust: metaspace}}
  - name: a crash, even with its exit status stated
    tags: error
    why: the JVM crashed
    program:
      java: |
        class Crash {
            static native void die();
            public static void main(String[] args) { System.loadLibrary("case"); die(); }
        }
      native: |
        #include <jni.h>
        #include <signal.h>
        JNIEXPORT void JNICALL Java_Crash_die(JNIEnv *jni, jclass type) { raise(SIGKILL); }
    expect: {exit: 137}

  - {name: a known failure, tags: known-failure, why: it exits, program: {args: exit}, known-failure: it exits}
  - {name: a known failure that passes, tags: failed, why: passed unexpectedly, known-failure: it exits}
  - {name: a known failure of another VM, tags: failed, why: "exit: expected 0", program: {args: exit}, known-failure: {reason: it exits, when: {vm: openj9}}}
  - {name: a known failure does not excuse a JVM that did not start, tags: error, why: did not start, flags: -XX:NoSuchFlag=1, known-failure: it exits}

  - {name: a later Java, tags: skipped, why: requires Java 99 or later, requires: {java: 99}}
  - {name: another VM, tags: skipped, why: requires the VM openj9, requires: {vm: openj9}}
  - {name: a collector that is gone, tags: skipped, why: has no cms collector, gc: cms}
  - {name: a region that is gone, tags: skipped, why: has no permgen, faults: {exhaust: permgen}}
  - name: overrides that match apply in order
    tags: passed
    program: {args: exit}
    overrides:
      - {when: {java: 11+}, expect: {exit: 6}}
      - {java: 17, gc: serial, exit: 7}
      - {when: {java: 8}, expect: {exit: 8}}
  - name: each variant of a matrix gets its own limit
    tags: passed
    program: {args: swallow}
    matrix:
      - {heap: 32m, expect: *heap}
      - {heap: 256m}
  - name: assembly
    tags: passed
    program:
      jasm: |
        public class Forever version 52:0 {
            public static Method main:"([Ljava/lang/String;)V" stack 1 locals 1 {
                aload_0;
                invokestatic Method main:"([Ljava/lang/String;)V";
                return;
            }
        }
    expect: {error: StackOverflowError, region: stack, in: Forever.main}
  - name: another program with the same class name
    tags: passed
    program: {java: 'public class Acts { public static void main(String[] a) { System.out.print("the other"); } }'}
    expect: {stdout: the other}
