# The heap: what every JVM must do, then what HotSpot does under any collector.
defaults:
  tags: [heap, spec]
  limits: {heap: 16m}
  expect: {error: OutOfMemoryError, region: heap, caught: true}

cases:
  - name: a leak of arrays ends the program
    why: A computation that needs more heap than can be made available throws OutOfMemoryError (JVMS 2.5.3).
    program:
      java: |
        import java.util.*;
        public class Leak {
            static void fill() { for (List<byte[]> kept = new ArrayList<>();;) kept.add(new byte[64 * 1024]); }
            public static void main(String[] args) { fill(); }
        }
    expect: {in: Leak.fill, thread: main, caught: false, stderr: 'Exception in thread "main" java.lang.OutOfMemoryError'}

  - name: a leak of small objects runs out too
    why: Creating an instance throws OutOfMemoryError if there is no room for it (JLS 15.9.4).
    program:
      java: |
        public class Chain {
            Chain next;
            long a, b, c, d, e, f, g, h, i, j, k, l, m, n;
            static void grow() { for (Chain head = null;;) { Chain link = new Chain(); link.next = head; head = link; } }
            public static void main(String[] args) {
                try { grow(); } catch (OutOfMemoryError e) { System.out.println("recovered"); }
            }
        }
    expect: {in: Chain.grow, stdout: recovered}

  - name: one array larger than the heap is refused at once
    why: An array creation throws OutOfMemoryError if there is no room for it (JLS 15.10.2).
    program:
      java: |
        public class Giant {
            public static void main(String[] args) {
                try { System.out.println(new long[4 << 20].length); }
                catch (OutOfMemoryError e) { System.out.println(new long[1024].length); }
            }
        }
    expect: {in: Giant.main, stdout: "1024"}

  - name: an array whose size in bytes passes 32 bits is refused and not wrapped
    why: An array has the length that was asked for, or its creation throws (JLS 15.10.2).
    program:
      java: |
        public class Wrap {
            public static void main(String[] args) {
                try { System.out.println(new long[(1 << 29) + 1].length); } catch (OutOfMemoryError e) { System.out.println("longs refused"); }
                try { System.out.println(new Object[1 << 30].length); } catch (OutOfMemoryError e) { System.out.println("objects refused"); }
            }
        }
    expect: {stdout: [longs refused, objects refused]}

  - name: a multidimensional array that fails halfway leaves no trace
    why: The rows already made are unreachable, so their storage is reclaimed (JLS 15.10.2, JVMS 2.5.3).
    program:
      java: |
        public class Grid {
            public static void main(String[] args) {
                try { System.out.println(new int[4096][4096].length); }
                catch (OutOfMemoryError e) { System.out.println(new int[1000][1000].length); }
            }
        }
    expect: {stdout: "1000"}

  - name: an object is allocated before its constructor's arguments are evaluated
    why: Space is allocated first, and if there is none the arguments are never evaluated (JLS 15.9.4).
    program:
      java: |
        public class Order {
            static Order head;
            static int evaluated, built;
            Order next;
            long a, b, c, d, e, f, g, h, i, j, k, l, m, n;
            Order(int unused) { next = head; built++; }
            public static void main(String[] args) {
                try { for (;;) head = new Order(evaluated++); }
                catch (OutOfMemoryError e) { head = null; System.out.println(evaluated == built ? "not evaluated" : "too early"); }
            }
        }
    flags: [-Xint]
    expect: {stdout: not evaluated}

  - name: a clone that does not fit fails and the original is intact
    why: Cloning creates an array like any other (JLS 10.7).
    program:
      java: |
        public class Copies {
            public static void main(String[] args) {
                int[] original = new int[64 * 1024];
                original[9] = 4242;
                Object[] copies = new Object[1000];
                try { for (int i = 0; ; i++) copies[i] = original.clone(); }
                catch (OutOfMemoryError e) { copies = null; System.out.println(original[9]); }
            }
        }
    expect: {stdout: "4242"}

  - name: a string that doubles for ever runs out of heap
    why: Concatenation may throw OutOfMemoryError (JLS 15.6).
    program:
      java: |
        public class Doubling {
            public static void main(String[] args) { for (String text = "x";;) text = text + text; }
        }
    expect: {in: Doubling.main, caught: false}

  - name: boxing fails in a full heap
    why: A boxing conversion may throw OutOfMemoryError (JLS 5.1.7).
    program:
      java: |
        public class Boxes {
            static final Long[] boxes = new Long[200000];
            static void fill() { for (int i = 0; i < boxes.length; i++) boxes[i] = 1000L + i; }
            public static void main(String[] args) { boxes[0] = 1000L; fill(); }
        }
    faults: [{exhaust: heap, at: {method: Boxes.fill}}]
    expect: {in: java.lang.Long.valueOf, caught: false}

  - name: a list that cannot grow keeps its elements
    why: Exceptions are precise, so the assignment of the larger array never happens (JLS 11.1.3).
    program:
      java: |
        import java.util.*;
        public class Growth {
            public static void main(String[] args) {
                ArrayList<String> list = new ArrayList<>(Arrays.asList("a", "b"));
                try { list.ensureCapacity(50 << 20); } catch (OutOfMemoryError e) { System.out.println(list); }
            }
        }
    expect: {in: java.util.ArrayList.ensureCapacity, stdout: "[a, b]"}

  - name: live objects keep their contents and identity hashes through exhaustion
    why: An object's hash code does not change during a run (java.lang.Object.hashCode).
    program:
      java: |
        import java.util.*;
        public class Survivors {
            public static void main(String[] args) {
                int[][] objects = new int[1000][];
                for (int i = 0; i < 1000; i++) { objects[i] = new int[] {i, 0}; objects[i][1] = objects[i].hashCode(); }
                try { for (List<byte[]> kept = new ArrayList<>();;) kept.add(new byte[32 * 1024]); }
                catch (OutOfMemoryError e) {
                    for (int i = 0; i < 1000; i++) if (objects[i][0] != i || objects[i][1] != objects[i].hashCode()) System.exit(9);
                }
            }
        }
    flags: [-Xint]

  - name: memory reused after exhaustion reads as zero
    why: Every array component starts with its default value (JLS 4.12.5).
    program:
      java: |
        import java.util.*;
        public class Zeroed {
            static void soil() {
                byte[] dirt = new byte[32 * 1024];
                Arrays.fill(dirt, (byte) -1);
                for (List<byte[]> kept = new ArrayList<>();;) kept.add(dirt.clone());
            }
            public static void main(String[] args) {
                try { soil(); } catch (OutOfMemoryError e) {
                    for (int i = 0; i < 400; i++) {
                        long[] fresh = new long[i % 50 == 0 ? 200000 : 4000];
                        for (int j = 0; j < fresh.length; j += 61) if (fresh[j] != 0) System.exit(9);
                    }
                }
            }
        }

  - name: the heap fills to the same level ten times over
    why: Storage of unreachable objects is reclaimed (JVMS 2.5.3), so an error loses none of it.
    program:
      java: |
        public class Rounds {
            static int fill() {
                Object[] kept = new Object[4096];
                int count = 0;
                try { for (;; count++) kept[count] = new byte[30 * 1024]; } catch (OutOfMemoryError e) { return count; }
            }
            public static void main(String[] args) {
                int first = fill(), last = 0;
                for (int i = 0; i < 9; i++) last = fill();
                System.out.println(last >= first * 0.85 ? "nothing lost" : first + " then " + last);
            }
        }
    expect: {stdout: nothing lost}

  - name: running out in an initialiser ruins the class
    why: An Error is not wrapped in ExceptionInInitializerError, and the class is erroneous for good (JLS 12.4.2).
    program:
      java: |
        public class Lookup {
            static class Table { static final long[] CELLS = new long[8 << 20]; }
            public static void main(String[] args) {
                try { System.out.println(Table.CELLS); } catch (OutOfMemoryError e) { System.out.println("unwrapped"); }
                try { System.out.println(Table.CELLS); } catch (NoClassDefFoundError e) { System.out.println("ruined"); }
            }
        }
    expect: {in: Lookup$Table.<clinit>, stdout: [unwrapped, ruined]}

  - name: finally blocks and shutdown hooks run after an uncaught error
    why: An OutOfMemoryError unwinds like any other (JLS 14.20.2), and the JVM then shuts down in order (JLS 12.8).
    program:
      java: |
        public class Orderly extends Thread {
            public void run() { System.out.println("hook"); }
            public static void main(String[] args) {
                Runtime.getRuntime().addShutdownHook(new Orderly());
                try { System.out.println(new byte[64 << 20].length); } finally { System.out.println("finally"); }
            }
        }
    expect: {caught: false, stdout: [finally, hook]}

  - name: a handler can run out of heap again
    why: An error thrown in a catch block goes to the next handler out (JLS 14.20.1).
    program:
      java: |
        public class Twice {
            static Object kept;
            static void work() {
                try { kept = new byte[64 << 20]; } catch (OutOfMemoryError e) { kept = new byte[32 << 20]; }
            }
            public static void main(String[] args) { work(); }
        }
    expect: {exit: 1, stderr: java.lang.OutOfMemoryError} # the first error was caught; the second ends main

  - name: monitors are released when an allocation fails
    why: Synchronized methods and blocks unlock however they complete (JLS 14.19).
    program:
      java: |
        public class Locked {
            static final Object inner = new Object();
            static synchronized Object make() { synchronized (inner) { return new byte[64 << 20]; } }
            public static void main(String[] args) {
                try { make(); } catch (OutOfMemoryError e) {
                    System.out.println(Thread.holdsLock(inner) || Thread.holdsLock(Locked.class) ? "still held" : "released");
                }
            }
        }
    expect: {in: Locked.make, stdout: released}

  - name: running out in a worker ends only that thread and frees what it held
    why: An uncaught error ends its own thread (JLS 11.3), whose locals are then unreachable (JLS 12.6.1).
    program:
      java: |
        import java.util.*;
        public class Hog extends Thread {
            Hog() { super("hog"); }
            public void run() { for (List<byte[]> kept = new ArrayList<>();;) kept.add(new byte[64 * 1024]); }
            public static void main(String[] args) throws Exception {
                Thread t = new Hog(); t.start(); t.join();
                System.out.println(new byte[2 << 20].length);
            }
        }
    expect: {thread: hog, caught: false, exit: 0, stdout: "2097152"}

  - name: a heap filled by one thread fails another
    why: All threads share the heap (JVMS 2.5.3).
    program:
      java: |
        public class Bystander extends Thread {
            static volatile boolean full;
            static Object kept;
            Bystander() { super("bystander"); }
            public void run() {
                while (!full) Thread.yield();
                try { kept = new byte[3 << 20]; } catch (OutOfMemoryError e) { System.out.println("failed too"); }
            }
            static void filled() { full = true; }
            public static void main(String[] args) throws Exception {
                Thread t = new Bystander();
                Thread.yield();
                t.start(); filled(); t.join();
            }
        }
    faults: [{exhaust: heap, at: {method: Bystander.filled}, leave: 64k}]
    expect: {thread: bystander, stdout: failed too}

  - name: four threads exhaust the heap together and all recover
    why: Each failed allocation throws in the thread that made it (JVMS 2.10).
    program:
      java: |
        public class Herd extends Thread {
            boolean recovered;
            static void fill() { for (Object[] head = null;;) head = new Object[] {head, new byte[16 * 1024]}; }
            public void run() {
                synchronized (Herd.class) { recovered = false; }
                try { fill(); } catch (OutOfMemoryError e) { recovered = true; }
            }
            public static void main(String[] args) throws Exception {
                Herd[] herd = {new Herd(), new Herd(), new Herd(), new Herd()};
                try { fill(); } catch (OutOfMemoryError e) { herd[0].join(); } // links the handler while there is room
                synchronized (Herd.class) { for (Herd t : herd) t.start(); }
                for (Herd t : herd) { t.join(); if (!t.recovered) throw new AssertionError(); }
            }
        }

  - name: reflection wraps a constructor's OutOfMemoryError
    why: Constructor.newInstance wraps whatever the constructor throws (java.lang.reflect.Constructor).
    program:
      java: |
        import java.lang.reflect.InvocationTargetException;
        public class Bulky {
            final byte[] data = new byte[64 << 20];
            public static void main(String[] args) throws Exception {
                try { Bulky.class.getConstructor().newInstance(); }
                catch (InvocationTargetException e) { System.out.println(e.getCause()); }
            }
        }
    expect: {in: Bulky.<init>, stdout: java.lang.OutOfMemoryError}

  - name: an array made by reflection is refused like any other
    why: All arrays are allocated from the heap (JVMS 2.5.3).
    program:
      java: |
        public class Reflective {
            public static void main(String[] args) { java.lang.reflect.Array.newInstance(String.class, 32 << 20); }
        }
    expect: {in: java.lang.reflect.Array.newInstance, caught: false}

  - name: JNI returns null for an array that does not fit and leaves the error pending
    why: A JNI function reports failure by its result and a pending exception (JNI specification, chapter 2).
    program:
      java: |
        public class FromC {
            static boolean sawNull;
            static native void allocate();
            public static void main(String[] args) {
                System.loadLibrary("case");
                try { allocate(); } catch (OutOfMemoryError e) { System.out.println(sawNull ? "null and pending" : "not null"); }
            }
        }
      native: |
        #include <jni.h>
        JNIEXPORT void JNICALL Java_FromC_allocate(JNIEnv *jni, jclass owner) {
            jfieldID saw_null = (*jni)->GetStaticFieldID(jni, owner, "sawNull", "Z");
            jbyteArray array = (*jni)->NewByteArray(jni, 64 << 20);
            jthrowable error = (*jni)->ExceptionOccurred(jni);
            (*jni)->ExceptionClear(jni);
            (*jni)->SetStaticBooleanField(jni, owner, saw_null, array == NULL);
            (*jni)->Throw(jni, error);
        }
    expect: {in: FromC.main, stdout: null and pending}

  - name: JNI global references keep objects alive until they are deleted
    why: A global reference is a root until it is freed (JNI specification, chapter 2).
    program:
      java: |
        public class Pinned {
            static native void keep(Object o);
            static native void dropAll();
            public static void main(String[] args) {
                System.loadLibrary("case");
                dropAll();
                try { for (int i = 0; i < 1000; i++) keep(new byte[64 * 1024]); }
                catch (OutOfMemoryError e) { dropAll(); System.out.println(new byte[2 << 20].length); }
            }
        }
      native: |
        #include <jni.h>
        static jobject kept[1000];
        static int count;
        JNIEXPORT void JNICALL Java_Pinned_keep(JNIEnv *jni, jclass owner, jobject object) {
            kept[count++] = (*jni)->NewGlobalRef(jni, object);
        }
        JNIEXPORT void JNICALL Java_Pinned_dropAll(JNIEnv *jni, jclass owner) {
            while (count > 0) (*jni)->DeleteGlobalRef(jni, kept[--count]);
        }
    expect: {stdout: "2097152"}

  - name: a full heap fails the next page of a document
    why: An allocation that does not fit throws OutOfMemoryError in the method that made it (JVMS 2.5.3).
    program:
      java: |
        import java.util.*;
        public class Document {
            static final List<char[]> pages = new ArrayList<>();
            static void addPage() { pages.add(new char[200 * 1024]); }
            public static void main(String[] args) { while (pages.size() < 12) addPage(); }
        }
    faults: [{exhaust: heap, at: {method: Document.addPage, call: 4}, leave: 32k}]
    expect: {in: Document.addPage, caught: false}

  - name: the allocation that failed succeeds once there is room again
    why: An OutOfMemoryError leaves the heap in working order (JVMS 6.3).
    program:
      java: |
        public class Retry {
            static byte[] load() { return new byte[3 << 20]; }
            public static void main(String[] args) {
                try { load(); } catch (OutOfMemoryError e) { System.out.println(load().length); }
            }
        }
    faults: [{exhaust: heap, at: {method: Retry.load}}]
    expect: {in: Retry.load, stdout: "3145728"}

  - name: a heap that stays full fails every attempt and the stack still works
    why: Frames are not allocated from the heap that objects use (JVMS 2.5.2).
    program:
      java: |
        public class Siege {
            static Object kept;
            static int failures, depth;
            static int count(int n) { return n == 0 ? 0 : count(n - 1) + 1; }
            static void endure() {
                for (int i = 0; i < 3; i++) try { kept = new byte[3 << 20]; } catch (OutOfMemoryError e) { failures++; }
                depth = count(1000);
            }
            public static void main(String[] args) { endure(); System.out.printf("%d failures, depth %d.", failures, depth); }
        }
    faults: [{exhaust: heap, at: {method: Siege.endure}, leave: 64k, until: return}]
    expect: {stdout: "3 failures, depth 1000."}

  - name: an OutOfMemoryError that the program makes itself has no region
    why: Any code can throw one with any message (JLS 14.18).
    program:
      java: |
        public class Pretend {
            public static void main(String[] args) { throw new OutOfMemoryError("Java heap space"); }
        }
    expect: {region: none, caught: false}

  - name: an OutOfMemoryError thrown through JNI has no region
    why: ThrowNew builds an ordinary object (JNI specification, chapter 4).
    program:
      java: |
        public class Claim {
            static native void complain();
            public static void main(String[] args) { System.loadLibrary("case"); complain(); }
        }
      native: |
        #include <jni.h>
        JNIEXPORT void JNICALL Java_Claim_complain(JNIEnv *jni, jclass owner) {
            (*jni)->ThrowNew(jni, (*jni)->FindClass(jni, "java/lang/OutOfMemoryError"), "Java heap space");
        }
    expect: {region: none, caught: false}

  - name: the class library refuses an impossible string with no region full
    why: String.repeat throws OutOfMemoryError if the result would be too long to exist (java.lang.String).
    requires: {java: 11+}
    program:
      java: |
        public class Repeat {
            public static void main(String[] args) { "abc".repeat(Integer.MAX_VALUE); }
        }
    expect: {region: none, in: java.lang.String.repeat, caught: false}

---
defaults:
  tags: [heap, spec]
  limits: {heap: 16m}

cases:
  - name: garbage many times the heap's size is reclaimed
    why: Heap storage is reclaimed automatically (JVMS 2.5.3).
    program:
      java: |
        public class Litter {
            static Object last;
            public static void main(String[] args) { for (int i = 0; i < 10000; i++) last = new byte[16 * 1024]; }
        }

  - name: cycles that nothing reaches are reclaimed
    why: An object is reachable only from a live thread (JLS 12.6.1).
    program:
      java: |
        public class Ring {
            Ring other;
            final byte[] load = new byte[32 * 1024];
            static Ring last;
            public static void main(String[] args) {
                for (int i = 0; i < 2000; i++) { last = new Ring(); last.other = new Ring(); last.other.other = last; }
            }
        }

  - name: objects that lived long and then died are reclaimed
    why: Storage is reclaimed whatever an object's age (JVMS 2.5.3).
    program:
      java: |
        public class Window {
            public static void main(String[] args) {
                byte[][] window = new byte[200][];
                for (int i = 0; i < 4000; i++) window[i % 200] = new byte[30 * 1024];
            }
        }

  - name: a list of two hundred thousand links is collected without recursion
    why: How deep the object graph is has no bearing on any thread's stack (JVMS 2.5.2).
    limits: {heap: 32m, stack: 256k}
    program:
      java: |
        public class Links {
            Links next;
            public static void main(String[] args) {
                Links head = null;
                for (int i = 0; i < 200000; i++) { Links link = new Links(); link.next = head; head = link; }
                System.gc();
                int count = 0;
                for (; head != null; head = head.next) count++;
                System.out.println(count);
            }
        }
    expect: {stdout: "200000"}

  - name: a negative array length is not a memory error
    why: The length is checked before any space is allocated (JLS 15.10.2).
    program:
      java: |
        public class Negative {
            public static void main(String[] args) {
                try { System.out.println(new long[Integer.MIN_VALUE].length); }
                catch (NegativeArraySizeException e) { System.out.println("negative"); }
            }
        }
    expect: {stdout: negative}

  - name: a program that makes only garbage gets by in a nearly full heap
    why: The error is for when the collector can make no more memory available (java.lang.OutOfMemoryError).
    limits: {heap: 32m}
    program:
      java: |
        public class Crawl {
            static Object last;
            public static void main(String[] args) { for (int i = 0; i < 2000; i++) last = new byte[8 * 1024]; }
        }
    faults: [{exhaust: heap, leave: 8m}]

  - name: JNI local references die with their native call
    why: Local references are freed when the native method returns (JNI specification, chapter 2).
    program:
      java: |
        public class Locals {
            static native void scratch();
            public static void main(String[] args) { System.loadLibrary("case"); for (int i = 0; i < 1000; i++) scratch(); }
        }
      native: |
        #include <jni.h>
        JNIEXPORT void JNICALL Java_Locals_scratch(JNIEnv *jni, jclass owner) { (*jni)->NewByteArray(jni, 64 * 1024); }

---
defaults:
  tags: [heap, hotspot]
  requires: {vm: [builtin, hotspot]}
  limits: {heap: 16m}
  expect: {error: OutOfMemoryError, region: heap}

cases:
  - name: the heap's error says Java heap space and shows where
    why: That is HotSpot's message, and its first such error has a stack trace.
    program:
      java: |
        public class Message {
            static Object make() { return new byte[64 << 20]; }
            public static void main(String[] args) { make(); }
        }
    expect:
      message: Java heap space
      stderr: ["java.lang.OutOfMemoryError: Java heap space", "at Message.make(Message.java:2)", at Message.main]

  - name: the heap holds nearly all of -Xmx and no more
    why: HotSpot's -Xmx bounds the whole heap, of which a collector keeps back only a little.
    requires: {vm: [builtin, hotspot], gc: [serial, parallel, g1, cms]}
    matrix: {heap: [20m, 48m]}
    program:
      java: |
        public class Capacity {
            static int fill() {
                Object[] kept = new Object[20000];
                int count = 0;
                try { for (;; count++) kept[count] = new byte[16 * 1024 - 16]; } catch (OutOfMemoryError e) { return count; }
            }
            public static void main(String[] args) {
                double share = fill() * 16.0 * 1024 / Runtime.getRuntime().maxMemory();
                System.out.println(share > 0.8 && share < 1.15 ? "nearly all" : "share " + share);
            }
        }
    expect: {stdout: nearly all}

  - name: maxMemory reports the -Xmx limit less at most a survivor space
    why: HotSpot leaves one survivor space out of Runtime.maxMemory.
    limits: {heap: 40m}
    program:
      java: |
        public class Reported {
            public static void main(String[] args) {
                long max = Runtime.getRuntime().maxMemory();
                System.out.println(max > 35 << 20 && max <= 40 << 20 ? "as set" : "reports " + max);
            }
        }
    expect: {error: none, region: ~, stdout: as set}

  - name: an array past the length limit is refused with no region full
    why: HotSpot's longest array is a few elements short of Integer.MAX_VALUE, whatever the heap.
    program:
      java: |
        public class Longest {
            public static void main(String[] args) { System.out.println(new byte[Integer.MAX_VALUE].length); }
        }
    expect: {region: none, message: Requested array size exceeds VM limit}

  - name: an array just within the length limit fails for want of heap
    why: HotSpot allows Integer.MAX_VALUE - 8 elements, the length that the class library counts on.
    program:
      java: |
        public class Within {
            public static void main(String[] args) { System.out.println(new byte[Integer.MAX_VALUE - 8].length); }
        }
    expect: {message: Java heap space}

  - name: the first errors have traces and later ones are one shared object
    why: HotSpot sets aside a few errors with room for a trace, and never makes more.
    program:
      java: |
        public class Budget {
            static Object kept;
            public static void main(String[] args) {
                Throwable[] errors = new Throwable[8];
                for (int i = 0; i < 8; i++) try { kept = new byte[64 << 20]; } catch (OutOfMemoryError e) { errors[i] = e; }
                System.out.println(errors[1].getStackTrace().length > 0 && errors[0] != errors[1] ? "two traced" : "untraced");
                System.out.println(errors[6] == errors[7] && errors[7].getStackTrace().length == 0 ? "then shared" : "distinct");
            }
        }
    expect: {stdout: [two traced, then shared]}

  - name: the heap's error takes no suppressed exceptions
    why: HotSpot's errors may be shared, so they ignore addSuppressed.
    program:
      java: |
        public class Immutable {
            public static void main(String[] args) {
                try { System.out.println(new byte[64 << 20].length); } catch (OutOfMemoryError e) {
                    e.addSuppressed(new Exception());
                    System.out.println(e.getSuppressed().length == 0 ? "ignored" : "kept");
                }
            }
        }
    expect: {stdout: ignored}

  - name: the site of an error is known long after traces have run out
    why: HotSpot's later errors have no trace, but JVMTI still sees the stack.
    program:
      java: |
        public class Late {
            static Object kept;
            static void culprit() { kept = new byte[3 << 20]; }
            static void first() {}
            static void second() {}
            public static void main(String[] args) { first(); second(); culprit(); }
        }
    faults: # laying each provokes errors of its own
      - {exhaust: heap, at: {method: Late.first}, until: return}
      - {exhaust: intern, at: {method: Late.second}, until: return}
      - {exhaust: heap, at: {method: Late.culprit}}
    expect: {in: Late.culprit, caught: false}

  - name: a heap that a static field keeps full leaves no room to print the error
    why: HotSpot then reports only that the uncaught-exception handler failed.
    requires: {vm: [builtin, hotspot], gc: serial}
    program:
      java: |
        public class Mute {
            static Object[] head;
            public static void main(String[] args) {
                for (int size = 1 << 16; size > 1; size /= 8)
                    try { for (;;) { Object[] link = new Object[size]; link[0] = head; head = link; } } catch (OutOfMemoryError e) { continue; }
                for (;;) head = new Object[] {head};
            }
        }
    expect: {exit: 1, stderr: 'java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler in thread "main"'}

  - name: objects have HotSpot's sizes
    why: With 12-byte headers, 4-byte references and 8-byte alignment, an object of three references takes 24 bytes.
    requires: {vm: [builtin, hotspot, not zero], gc: serial}
    program:
      java: |
        public class Sizes {
            Sizes next, left, right;
            static int count;
            static void fill() { for (Sizes head = null;; count++) { Sizes link = new Sizes(); link.next = head; head = link; } }
            public static void main(String[] args) {
                Runtime runtime = Runtime.getRuntime();
                System.gc();
                double free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
                try { fill(); } catch (OutOfMemoryError e) { System.out.printf("%d bytes each", 4 * Math.round(free / count / 4)); }
            }
        }
    expect: {stdout: 24 bytes each}

  - name: a Latin-1 string takes one byte for each character
    why: HotSpot has had compact strings since 9 (JEP 254); at two bytes each, these would not fit.
    requires: {java: 11+}
    limits: {heap: 32m}
    program:
      java: |
        public class Compact {
            static final String[] kept = new String[600];
            public static void main(String[] args) { for (int i = 0; i < kept.length; i++) kept[i] = "x".repeat(30 * 1024); }
        }
    expect: {error: none, region: ~}

  - name: room that is left in a full heap can be used to the last few kilobytes
    why: HotSpot's Serial collector compacts the whole heap before it gives up.
    requires: {vm: [builtin, hotspot], gc: serial}
    program:
      java: |
        public class Headroom {
            static final Object[] kept = new Object[1000];
            static int count;
            static void use() { for (;; count++) kept[count] = new byte[1024 - 16]; }
            public static void main(String[] args) {
                try { use(); } catch (OutOfMemoryError e) { System.out.println(Math.abs(count - 256) <= 8 ? "all of it" : count + " KiB"); }
            }
        }
    faults: [{exhaust: heap, at: {method: Headroom.use}, leave: 256k}]
    expect: {stdout: all of it}

  - name: a huge heap that is not used costs no memory
    why: HotSpot reserves address space for the heap and touches only what it needs.
    requires: {vm: [builtin, hotspot], gc: serial}
    limits: {heap: 16g}
    program:
      java: |
        import java.nio.file.*;
        public class Sparse {
            public static void main(String[] args) throws Exception {
                long pages = Long.parseLong(Files.readAllLines(Paths.get("/proc/self/statm")).get(0).split(" ")[1]);
                System.out.println(Runtime.getRuntime().maxMemory() > 15L << 30 ? "huge" : "small");
                System.out.println(pages * 4096 < 200 << 20 ? "cheap" : pages + " pages");
            }
        }
    expect: {error: none, region: ~, stdout: [huge, cheap]}

  - name: Parallel gives up when collecting gains almost nothing
    why: HotSpot's overhead limit turns endless collection into an error of the heap.
    requires: {java: 8-21, vm: [hotspot], gc: parallel}
    gc: parallel
    flags: [-XX:+UseGCOverheadLimit, -XX:GCTimeLimit=1, -XX:GCHeapFreeLimit=60]
    program:
      java: |
        import java.util.*;
        public class Thrash {
            static Object last;
            static void leak() { for (List<Object> kept = new LinkedList<>();;) { kept.add(new byte[500]); last = new byte[2000]; } }
            public static void main(String[] args) { leak(); }
        }
    expect: {message: GC overhead limit exceeded}
