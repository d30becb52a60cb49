# Which throwable is the case's error, where it came from, and whether it was caught.
defaults:
  limits: {heap: 16m, stack: 512k}

cases:
  - name: an error that is only made and printed is no error
    program:
      java: |
        public class Printed { public static void main(String[] args) { new OutOfMemoryError("Java heap space").printStackTrace(); } }

  - name: a forged error has no region even while the heap is full
    program:
      java: |
        public class Forged {
            static final Error READY = new OutOfMemoryError("Java heap space");
            public static void main(String[] args) { throw READY; }
        }
    faults: [{exhaust: heap}]
    expect: {error: OutOfMemoryError, region: none, caught: false}

  - name: an overflow made without a constructor and thrown by Unsafe has no region
    program:
      java: |
        import sun.misc.Unsafe;
        public class Sly {
            public static void main(String[] args) throws Exception {
                java.lang.reflect.Field field = Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                Unsafe unsafe = (Unsafe) field.get(null);
                unsafe.throwException((Throwable) unsafe.allocateInstance(StackOverflowError.class));
            }
        }
    expect: {error: StackOverflowError, region: none}

  - name: an overflow thrown through JNI has no region
    program:
      java: |
        public class Claim {
            static native void complain();
            public static void main(String[] args) { System.loadLibrary("case"); complain(); }
        }
      native: |
        #include <jni.h>
        JNIEXPORT void JNICALL Java_Claim_complain(JNIEnv *jni, jclass owner) {
            (*jni)->ThrowNew(jni, (*jni)->FindClass(jni, "java/lang/StackOverflowError"), NULL);
        }
    expect: {error: StackOverflowError, region: none}

  - name: an error that C code meets is the program's, whatever that code does with it
    matrix:
      - {flags: [-Dthen=return], expect: {caught: false, in: Hushed.main}} # Zero reports it in the caller
      - {flags: [-Dthen=clear], expect: {caught: true}}
      - {flags: [-Dthen=describe], expect: {caught: true, stderr: Java heap space}}
      - {flags: [-Dthen=swap], expect: {caught: true, exit: 1, stderr: swapped}}
    program:
      java: |
        public class Hushed {
            static native void allocate(char then, Class<?> other);
            public static void main(String[] args) {
                System.loadLibrary("case");
                allocate(System.getProperty("then").charAt(0), IllegalStateException.class);
            }
        }
      native: |
        #include <jni.h>
        JNIEXPORT void JNICALL Java_Hushed_allocate(JNIEnv *jni, jclass owner, jchar then, jclass other) {
            (*jni)->NewByteArray(jni, 64 << 20);
            if (then == 'c') (*jni)->ExceptionClear(jni);
            if (then == 'd') (*jni)->ExceptionDescribe(jni);
            if (then == 's') (*jni)->ThrowNew(jni, other, "swapped");
        }
    expect: {error: OutOfMemoryError, region: heap, message: Java heap space, in: Hushed.allocate}

  - name: an overflow that C code clears is the program's
    program:
      java: |
        public class Muffled {
            static native void descend();
            public static void main(String[] args) { System.loadLibrary("case"); descend(); }
        }
      native: |
        #include <jni.h>
        JNIEXPORT void JNICALL Java_Muffled_descend(JNIEnv *jni, jclass owner) {
            (*jni)->CallStaticVoidMethod(jni, owner, (*jni)->GetStaticMethodID(jni, owner, "descend", "()V"));
            (*jni)->ExceptionClear(jni);
        }
    expect: {error: StackOverflowError, region: stack, caught: true}

  - name: an error of a subclass has no region
    program:
      java: |
        public class Own extends OutOfMemoryError { public static void main(String[] args) { throw new Own(); } }
    expect: {error: OutOfMemoryError, region: none}

  - name: a forged direct-memory message has no region
    program:
      java: |
        public class Bits {
            static void reserveMemory() { throw new OutOfMemoryError("Cannot reserve 1 bytes of direct buffer memory \ud83c\udf0a\0\ud83c"); }
            public static void main(String[] args) { reserveMemory(); }
        }
    expect: {error: OutOfMemoryError, region: none, message: "direct buffer memory \U0001F30A"}

  - name: the first error is the case's, and a later one that ends main is not
    program:
      java: |
        public class Two {
            static void descend() { descend(); }
            public static void main(String[] args) {
                try { descend(); } catch (StackOverflowError e) { System.out.println(new byte[64 << 20].length); }
            }
        }
    expect: {error: StackOverflowError, region: stack, caught: true, exit: 1}

  - name: a wrapped error was caught
    program:
      java: |
        public class Wrapped {
            public static void main(String[] args) {
                try { System.out.println(new byte[64 << 20].length); } catch (OutOfMemoryError e) { throw new IllegalStateException(e); }
            }
        }
    expect: {error: OutOfMemoryError, region: heap, caught: true, exit: 1}

  - name: an error that is thrown again after other exceptions is uncaught
    program:
      java: |
        public class Later {
            public static void main(String[] args) {
                try { System.out.println(new byte[64 << 20].length); } catch (OutOfMemoryError e) {
                    try { Integer.parseInt("x"); } catch (NumberFormatException other) { throw e; }
                }
            }
        }
    expect: {error: OutOfMemoryError, region: heap, caught: false}

  - name: a second error that reuses the first one's object is another error
    program:
      java: |
        public class Reused {
            static Object kept;
            static void spend() {}
            public static void main(String[] args) {
                for (int i = 0; i < 4; i++) spend();
                try { kept = new byte[64 << 20]; } catch (OutOfMemoryError e) { kept = new byte[64 << 20]; }
            }
        }
    faults: # each spends at least one of the errors that have a trace
      - {exhaust: heap, at: {method: Reused.spend, call: 1}, until: return}
      - {exhaust: heap, at: {method: Reused.spend, call: 2}, until: return}
      - {exhaust: heap, at: {method: Reused.spend, call: 3}, until: return}
      - {exhaust: heap, at: {method: Reused.spend, call: 4}}
    expect: {error: OutOfMemoryError, region: heap, caught: true, exit: 1}

  - name: an error that ends another thread than its own was caught
    program:
      java: |
        public class Handed extends Thread {
            Error error;
            public void run() { try { System.out.println(new byte[64 << 20].length); } catch (OutOfMemoryError e) { error = e; } }
            public static void main(String[] args) throws Exception { Handed t = new Handed(); t.start(); t.join(); throw t.error; }
        }
    expect: {error: OutOfMemoryError, region: heap, caught: true, exit: 1}

  - name: a method far down an overflowed stack is found
    program:
      java: |
        public class Far {
            static void descend() { descend(); }
            static void origin() { descend(); }
            public static void main(String[] args) { origin(); }
        }
    expect: {error: StackOverflowError, in: Far.origin}

  - name: an error among the JDK's frames alone is not the program's until the program throws it
    limits: {heap: 64m, stack: 256k}
    program:
      java: |
        import java.util.concurrent.*;
        public class Stray {
            public static void main(String[] args) throws Throwable {
                Runnable chain = new Thread();
                for (int i = 0; i < 20000; i++) chain = new Thread(chain, "link"); // each one's run calls the next one's
                FutureTask<?> task = new FutureTask<>(chain, null);
                new Thread(task, "helper").start();
                try { task.get(); } catch (ExecutionException e) { throw e.getCause(); }
            }
        }
    expect: {error: StackOverflowError, region: stack, thread: main, caught: false}
