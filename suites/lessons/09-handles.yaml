lesson:
  title: Handles and direct pointers
  parts:
    - text: >
        A reference can be a direct pointer to its object, or a handle: the address of a slot that points to it. Java
        code uses direct pointers, which are faster, and the collector corrects them when it moves an object.

        It cannot correct the variables of C code, so JNI gives out handles. This program looks inside one, as real code
        never should.
      case: a JNI handle stays put while its object moves
      ask: What changes in the collection?
      choices:
        - The handle and the object's address
        - Only the object's address
        - "Nothing: an object that C code holds is never moved"
      answer: 2
      show: collections
      then: >
        The object moved from eden to old, and the collector corrected the one slot. C code that had kept the address
        itself would now point at free space.
    - heading: Is the identity hash an address?
      case: the identity hash survives a move
      ask: Does the identity hash change when the object moves?
      choices: ["Yes", "No"]
      answer: 2
      show: collections
      then: It is a number that is drawn once and stored in the object's header, so it moves with the object.
    - heading: A handle is a root
      text: This C code keeps a handle to the latest message, and overwrites the handle that it had before.
      case: a handle that is never deleted keeps its object
      ask: The heap has 8 MiB, and the program sends 100 messages of 256 KiB. What happens?
      choices: ["It finishes, since only the latest message is held", OutOfMemoryError]
      answer: 2
      then: The C variable has forgotten the old handles, but their slots are still in the JVM's table.
    - heading: The fix
      text: The Java code is the same. The C code now deletes each handle before it takes the next.
      case: a deleted handle lets its object go
  summary: >
    Objects move, and nothing in Java shows their address. Native code keeps a global reference, which is a handle, and
    must delete it: until then it is a root.

defaults:
  tags: [lesson]
  limits: {heap: 8m}
  requires: {java: 17+, gc: serial}

cases:
  - name: a JNI handle stays put while its object moves
    why: A global reference stays valid until it is deleted (JNI specification, chapter 2).
    program:
      java: |
        public class Parcel {
            static native long keep(Parcel parcel);
            static native long addressIn(long handle);
            static native boolean names(long handle, Parcel parcel);

            public static void main(String[] args) {
                System.loadLibrary("case");
                Parcel parcel = new Parcel();
                long handle = keep(parcel);
                long before = addressIn(handle);
                System.gc();
                long after = addressIn(handle);
                System.out.println("handle " + Long.toHexString(handle) + " still names it: " + names(handle, parcel));
                System.out.println("address " + Long.toHexString(before) + " -> " + Long.toHexString(after));
                System.out.println("moved: " + (before != after));
            }
        }
      native: |
        #include <jni.h>

        JNIEXPORT jlong JNICALL Java_Parcel_keep(JNIEnv *env, jclass c, jobject parcel) {
            return (jlong)(*env)->NewGlobalRef(env, parcel);
        }

        JNIEXPORT jlong JNICALL Java_Parcel_addressIn(JNIEnv *env, jclass c, jlong handle) {
            return *(jlong *)(handle & ~7); /* some JVMs keep a tag in the low bits */
        }

        JNIEXPORT jboolean JNICALL Java_Parcel_names(JNIEnv *env, jclass c, jlong handle, jobject parcel) {
            return (*env)->IsSameObject(env, (jobject)handle, parcel);
        }
    expect: {stdout: ["still names it: true", "moved: true"]}

  - name: the identity hash survives a move
    why: An object's hash code is the same throughout a run (java.lang.Object.hashCode).
    program:
      java: |
        public class Hash {
            public static void main(String[] args) {
                Object thing = new Object();
                int before = System.identityHashCode(thing);
                System.gc();
                System.out.println(System.identityHashCode(thing) == before ? "the same hash" : "another hash");
            }
        }
    expect: {stdout: the same hash}

  - name: a handle that is never deleted keeps its object
    why: A global reference keeps its object until it is deleted (JNI specification, chapter 2).
    program:
      java: &outbox |
        public class Outbox {
            static native void send(byte[] message);

            public static void main(String[] args) {
                System.loadLibrary("case");
                for (int i = 0; i < 100; i++) send(new byte[256 * 1024]);
                System.out.println("sent them all");
            }
        }
      native: |
        #include <jni.h>

        static jobject latest;

        JNIEXPORT void JNICALL Java_Outbox_send(JNIEnv *env, jclass c, jbyteArray message) {
            latest = (*env)->NewGlobalRef(env, message);
        }
    expect: {error: OutOfMemoryError, region: heap}

  - name: a deleted handle lets its object go
    why: DeleteGlobalRef frees the slot (JNI specification, chapter 4).
    program:
      java: *outbox
      native: |
        #include <jni.h>

        static jobject latest;

        JNIEXPORT void JNICALL Java_Outbox_send(JNIEnv *env, jclass c, jbyteArray message) {
            if (latest) (*env)->DeleteGlobalRef(env, latest);
            latest = (*env)->NewGlobalRef(env, message);
        }
    expect: {stdout: sent them all}
