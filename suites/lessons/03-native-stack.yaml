lesson:
  title: The native method stack
  parts:
    - text: >
        A `native` method is C code. It has no bytecodes, so no program counter and no operand stack, but its calls
        need a stack too. Here Java calls C, which calls Java again, without end.
      case: recursion through native code overflows like any other
      vms: [builtin, stock]
      ask: How does it end?
      choices:
        - With a StackOverflowError that Java code can catch
        - With an OutOfMemoryError
        - The process crashes
      answer: 1
      then: >
        The JVM checks for room whenever Java code is entered, so it notices in time. Tutorials draw the native method
        stack as a separate area. The specification allows that, and the built-in VM has one, but in HotSpot a single
        stack, sized by `-Xss`, serves both.
    - heading: Recursion that stays in C
      text: This program starts a second, stock JVM, in which the C function calls only itself.
      case: recursion inside C kills the process
      ask: What becomes of the second JVM?
      choices:
        - It throws StackOverflowError
        - It is killed by a signal, and no Java code hears of it
      answer: 2
      then: Nothing checks the calls of C code. They run off the end of the stack, and the system kills the process.
    - heading: The fix
      text: Native code has to bound its own depth. A loop does that.
      case: a loop in C needs one frame
  summary: >
    An overflow in Java frames is an error that can be caught. An overflow in C frames is a crash, with no stack trace
    and no `finally`.

defaults:
  tags: [lesson]
  limits: {heap: 16m, stack: 256k}
  requires: {java: 17+}

cases:
  - name: recursion through native code overflows like any other
    why: A native method stack that is too small gives StackOverflowError (JVMS 2.5.6).
    program:
      java: |
        public class Echo {
            static native void ping();

            static void pong() {
                ping();
            }

            public static void main(String[] args) {
                System.loadLibrary("case");
                try {
                    pong();
                } catch (StackOverflowError e) {
                    System.out.println("caught it");
                }
            }
        }
      native: |
        #include <jni.h>

        JNIEXPORT void JNICALL Java_Echo_ping(JNIEnv *env, jclass echo) {
            jmethodID pong = (*env)->GetStaticMethodID(env, echo, "pong", "()V");
            if (pong) (*env)->CallStaticVoidMethod(env, echo, pong);
        }
    expect: {error: StackOverflowError, region: stack, caught: true, stdout: caught it}

  - name: recursion inside C kills the process
    why: HotSpot does not check the stack use of native code.
    program:
      java: &sum |
        public class Sum {
            static native long upTo(long n);

            public static void main(String[] args) throws Exception {
                System.loadLibrary("case");
                if (args.length > 0) {
                    System.out.println(upTo(10_000_000));
                    return;
                }
                int status = new ProcessBuilder(System.getProperty("java.home") + "/bin/java",
                        "-Xmx16m", "-XX:-CreateCoredumpOnCrash", "-cp", System.getProperty("java.class.path"),
                        "-Djava.library.path=" + System.getProperty("java.library.path"), "Sum", "second")
                    .inheritIO().start().waitFor();
                System.out.println(status > 128 ? "killed by signal " + (status - 128) : "exit status " + status);
            }
        }
      native: |
        #include <jni.h>

        JNIEXPORT jlong JNICALL Java_Sum_upTo(JNIEnv *env, jclass sum, jlong n) {
            volatile jlong rest = n ? Java_Sum_upTo(env, sum, n - 1) : 0;
            return n + rest;
        }
    expect: {stdout: killed by signal}

  - name: a loop in C needs one frame
    why: Only calls use the stack.
    program:
      java: *sum
      native: |
        #include <jni.h>

        JNIEXPORT jlong JNICALL Java_Sum_upTo(JNIEnv *env, jclass sum, jlong n) {
            jlong total = 0;
            while (n) total += n--;
            return total;
        }
    expect: {stdout: ["50000005000000", exit status 0]}
