/* The native side of JniFunctions.java. */
#include <jni.h>
#include <stdarg.h>
#include <stdio.h>

#define NATIVE(Type, name, ...) JNIEXPORT Type Java_JniFunctions_##name(JNIEnv *env, jclass self, ##__VA_ARGS__)
#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)

static jclass base;
static jweak kept;
static int vm_count;

static jstring text_of(JNIEnv *env, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return JNI(NewStringUTF, text);
}

/* Good until the fourth call after it. */
static const char *chars_of(JNIEnv *env, jstring string) {
    static char buffers[4][200];
    static int next;
    char *buffer = buffers[next++ % 4];
    const char *chars = JNI(GetStringUTFChars, string, NULL);
    snprintf(buffer, sizeof buffers[0], "%s", chars);
    JNI(ReleaseStringUTFChars, string, chars);
    return buffer;
}

static jint twice(JNIEnv *env, jclass self, jint n) { return 2 * n; }

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    JNIEnv *env, *attached;
    JavaVM *same;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
    (*vm)->AttachCurrentThread(vm, (void **)&attached, NULL);
    JNI(GetJavaVM, &same);
    vm_count = same == vm && attached == env && (*vm)->DetachCurrentThread(vm) == JNI_ERR;
    base = JNI(NewGlobalRef, JNI(FindClass, "JniFunctions$Base"));
    JNINativeMethod method = {"registered", "(I)I", (void *)twice};
    JNI(RegisterNatives, JNI(FindClass, "JniFunctions"), &method, 1);
    return JNI_VERSION_1_8;
}

NATIVE(jstring, loadedBy) { return text_of(env, "%d VM of version %x", vm_count, JNI(GetVersion)); }

NATIVE(void, fill, jobject target) {
    jclass derived = JNI(GetObjectClass, target);
#define SET(Type, name, descriptor, value)                                    \
    do {                                                                      \
        jfieldID id = JNI(GetFieldID, derived, name, descriptor);             \
        JNI(Set##Type##Field, target, id, value);                             \
        JNI(Set##Type##Field, target, id, JNI(Get##Type##Field, target, id)); \
    } while (0)
    SET(Boolean, "z", "Z", JNI_TRUE);
    SET(Byte, "b", "B", -2);
    SET(Char, "c", "C", 0xFFFD);
    SET(Short, "s", "S", -4);
    SET(Int, "i", "I", -5);
    SET(Long, "j", "J", -(1LL << 40));
    SET(Float, "f", "F", 1.5F);
    SET(Double, "d", "D", -2.25);
    SET(Object, "l", "Ljava/lang/Object;", JNI(NewStringUTF, "set"));
    jfieldID counter = JNI(GetStaticFieldID, derived, "counter", "J");
    JNI(SetStaticLongField, derived, counter, JNI(GetStaticLongField, base, counter) + 9);
    JNI(SetStaticObjectField, derived, JNI(GetStaticFieldID, derived, "label", "Ljava/lang/String;"),
        text_of(env, "l"));
}

NATIVE(jstring, calls, jobject receiver) {
    jmethodID name = JNI(GetMethodID, base, "name", "()Ljava/lang/String;");
    jmethodID all = JNI(GetStaticMethodID, base, "all", "(ZBCSIJFDLjava/lang/Object;)Ljava/lang/String;");
    const jvalue values[] = {{.z = 1},  {.b = -1}, {.c = 65535}, {.s = -3}, {.i = 4},
                             {.j = -5}, {.f = 6},  {.d = 7},     {0}};
    return text_of(
        env, "%s %s [%s] [%s] %d %d %g %g", chars_of(env, JNI(CallObjectMethod, receiver, name)),
        chars_of(env, JNI(CallNonvirtualObjectMethod, receiver, base, name)),
        chars_of(env, JNI(CallStaticObjectMethodA, base, all, values)),
        chars_of(env, JNI(CallStaticObjectMethod, base, all, 0, -1, 2, -3, 4, (jlong)5 << 32, 6.5F, 7.5, base)),
        JNI(CallByteMethod, receiver, JNI(GetMethodID, base, "asByte", "()B")),
        JNI(CallCharMethod, receiver, JNI(GetMethodID, base, "asChar", "()C")),
        JNI(CallFloatMethod, receiver, JNI(GetMethodID, base, "asFloat", "()F")),
        JNI(CallStaticDoubleMethod, base, JNI(GetStaticMethodID, base, "half", "(J)D"), (jlong)9));
}

NATIVE(jobject, construct, jclass type, jint argument) {
    return JNI(NewObject, type, JNI(GetMethodID, type, "<init>", "(ID)V"), argument, 0.5);
}

NATIVE(jstring, many, jint a, jdouble b, jlong c, jfloat d, jbyte e, jdouble f, jshort g, jfloat h, jchar i, jdouble j,
       jboolean k, jdouble l, jobject m, jdouble n, jint o, jdouble p, jfloat q) {
    return text_of(env, "%d %g %ld %g %d %g %d %g %d %g %d %g %s %g %d %g %g", a, b, c, d, e, f, g, h, i, j, k, l,
                   chars_of(env, m), n, o, p, q);
}

NATIVE(jstring, strings, jstring text) {
    char region[16];
    jchar units[2];
    JNI(GetStringUTFRegion, text, 1, 1, region);
    JNI(GetStringRegion, text, 2, 2, units);
    const jchar *chars = JNI(GetStringChars, text, NULL);
    jstring copy = JNI(NewString, chars, JNI(GetStringLength, text));
    JNI(ReleaseStringChars, text, chars);
    chars = JNI(GetStringCritical, copy, NULL);
    jchar last = chars[5];
    JNI(ReleaseStringCritical, copy, chars);
    jstring decoded = JNI(NewStringUTF, chars_of(env, copy));
    return text_of(env, "%d %d %hhx%hhx %x %x %x", JNI(GetStringLength, decoded), JNI(GetStringUTFLength, decoded),
                   region[0], region[1], units[0], units[1], last);
}

NATIVE(jstring, arrays, jintArray numbers, jobjectArray objects) {
    jint *elements = JNI(GetIntArrayElements, numbers, NULL);
    elements[0] = 10;
    JNI(ReleaseIntArrayElements, numbers, elements, JNI_COMMIT);
    elements[1] = 20;
    JNI(ReleaseIntArrayElements, numbers, elements, JNI_ABORT);
    JNI(SetIntArrayRegion, numbers, 2, 2, (const jint[]){30, 40});
    jdouble halves[2];
    jdoubleArray doubles = JNI(NewDoubleArray, 3);
    JNI(SetDoubleArrayRegion, doubles, 1, 2, (const jdouble[]){0.5, 1.5});
    JNI(GetDoubleArrayRegion, doubles, 0, 2, halves);
    jobject first = JNI(GetObjectArrayElement, objects, 0);
    JNI(SetObjectArrayElement, objects, 1, JNI(NewObjectArray, 2, JNI(GetObjectClass, first), first));
    return text_of(env, "%d %g %g ", JNI(GetArrayLength, doubles), halves[0], halves[1]);
}

NATIVE(jlong, critical, jintArray from, jlongArray to) {
    jsize length = JNI(GetArrayLength, from);
    jint *in = JNI(GetPrimitiveArrayCritical, from, NULL);
    jlong *out = JNI(GetPrimitiveArrayCritical, to, NULL), sum = 0;
    for (jsize i = 0; i < length; i++) sum += out[i] = (jlong)in[i] * in[i];
    JNI(ReleasePrimitiveArrayCritical, to, out, 0);
    JNI(ReleasePrimitiveArrayCritical, from, in, JNI_ABORT);
    return sum;
}

NATIVE(void, misuse, jint which, jobject argument) {
    jint buffer[8] = {0};
    switch (which) {
    case 0: JNI(GetIntArrayRegion, argument, 3, 2, buffer); break;
    case 1: JNI(SetIntArrayRegion, argument, 0, -1, buffer); break;
    case 2: JNI(SetObjectArrayElement, argument, 0, base); break;
    case 3: JNI(GetObjectArrayElement, argument, 2); break;
    case 4: JNI(GetStringRegion, argument, 2, 3, (jchar *)buffer); break;
    case 5: JNI(MonitorExit, argument); break;
    case 6: JNI(FindClass, "no/such/Class"); break;
    case 7: JNI(GetMethodID, base, "half", "(J)D"); break;
    case 8: JNI(GetStaticFieldID, base, "i", "I"); break;
    case 9: JNI(NewIntArray, -1); break;
    case 10: JNI(AllocObject, argument); break;
    case 11: JNI(ThrowNew, JNI(FindClass, "java/io/IOException"), "from C"); break;
    case 12: JNI(RegisterNatives, base, &(JNINativeMethod){"half", "(J)D", (void *)twice}, 1); break;
    case 13: JNI(GetFieldID, base, "absent", "I"); break;
    default: JNI(CallObjectMethod, argument, JNI(GetMethodID, base, "name", "()Ljava/lang/String;"));
    }
}

NATIVE(jstring, whilePending, jobject thrower) {
    JNI(MonitorEnter, thrower);
    JNI(CallVoidMethod, thrower, JNI(GetMethodID, JNI(FindClass, "java/lang/Runnable"), "run", "()V"));
    jthrowable thrown = JNI(ExceptionOccurred);
    JNI(PushLocalFrame, 4);
    JNI(PopLocalFrame, NULL);
    JNI(MonitorExit, thrower);
    if (!JNI(ExceptionCheck)) return text_of(env, "lost");
    JNI(ExceptionClear);
    JNI(Throw, thrown);
    return NULL;
}

/* Every third local reference is deleted long after it was made. Counts the objects that a collection then leaves. */
NATIVE(jint, survivorsOfDeletion) {
    enum { COUNT = 900 };
    jobject locals[COUNT];
    jweak weaks[COUNT];
    JNI(EnsureLocalCapacity, COUNT + 1);
    jclass system = JNI(FindClass, "java/lang/System");
    for (int i = 0; i < COUNT; i++) {
        locals[i] = JNI(NewIntArray, 1);
        weaks[i] = JNI(NewWeakGlobalRef, locals[i]);
    }
    for (int i = 0; i < COUNT; i += 3) JNI(DeleteLocalRef, locals[i]);
    JNI(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
    jint survivors = 0;
    for (int i = 0; i < COUNT; i++) {
        survivors += !JNI(IsSameObject, weaks[i], NULL);
        JNI(DeleteWeakGlobalRef, weaks[i]);
    }
    return survivors;
}

NATIVE(jstring, references, jobject object) {
    jobject link = JNI(NewLocalRef, object);
    for (int i = 0; i < 100000; i++) {
        jobject next = JNI(NewLocalRef, link);
        JNI(DeleteLocalRef, link);
        link = next;
    }
    JNI(PushLocalFrame, 500);
    for (int i = 0; i < 400; i++) JNI(NewStringUTF, "dropped");
    JNI(PushLocalFrame, 1);
    jobject survivor = JNI(PopLocalFrame, JNI(PopLocalFrame, JNI(NewStringUTF, "kept")));
    JNI(DeleteLocalRef, self);
    jobject global = JNI(NewGlobalRef, link);
    jweak weak = JNI(NewWeakGlobalRef, link);
    jstring text = text_of(env, "%s %d %d %d %d %d", chars_of(env, survivor), JNI(GetObjectRefType, link),
                           JNI(GetObjectRefType, global), JNI(GetObjectRefType, weak), JNI(IsSameObject, weak, object),
                           JNI(EnsureLocalCapacity, -1) < 0);
    JNI(DeleteGlobalRef, global);
    JNI(DeleteWeakGlobalRef, weak);
    return text;
}

NATIVE(void, keepWeakly, jobject object) { kept = JNI(NewWeakGlobalRef, object); }

NATIVE(jobject, keptWeakly) { return JNI(NewLocalRef, kept); }

NATIVE(jobject, reflect, jobject member) {
    if (JNI(IsInstanceOf, member, JNI(FindClass, "java/lang/reflect/Field")))
        return JNI(ToReflectedField, base, JNI(FromReflectedField, member), JNI_TRUE);
    return JNI(ToReflectedMethod, base, JNI(FromReflectedMethod, member), JNI_TRUE);
}

NATIVE(jstring, classes) {
    jclass derived = JNI(FindClass, "JniFunctions$Derived"), runnable = JNI(FindClass, "java/lang/Runnable");
    jclass matrix = JNI(FindClass, "[[LJniFunctions$Base;"), object = JNI(FindClass, "java/lang/Object");
    JNI(FindClass, "JniFunctions$Lazy");
    return text_of(env, "%d %d %d %d %d %d %d", JNI(IsSameObject, JNI(GetSuperclass, derived), base),
                   !JNI(GetSuperclass, runnable), JNI(IsSameObject, JNI(GetSuperclass, matrix), object),
                   JNI(IsAssignableFrom, derived, runnable), JNI(IsAssignableFrom, base, derived),
                   JNI(IsInstanceOf, NULL, base), JNI(IsSameObject, JNI(GetModule, object), JNI(GetModule, runnable)));
}

NATIVE(jclass, define, jobject loader, jbyteArray array) {
    jbyte *bytes = JNI(GetByteArrayElements, array, NULL);
    jclass defined = JNI(DefineClass, NULL, loader, bytes, JNI(GetArrayLength, array));
    JNI(ReleaseByteArrayElements, array, bytes, JNI_ABORT);
    return defined;
}

NATIVE(jobject, wrap, jobject direct) {
    char *address = JNI(GetDirectBufferAddress, direct);
    return address ? JNI(NewDirectByteBuffer, address + 4, JNI(GetDirectBufferCapacity, direct) - 4) : NULL;
}

NATIVE(void, locked, jobject lock, jobject action) {
    JNI(MonitorEnter, lock);
    JNI(CallVoidMethod, action, JNI(GetMethodID, JNI(GetObjectClass, action), "run", "()V"));
    JNI(MonitorExit, lock);
}

NATIVE(void, unregister) { JNI(UnregisterNatives, self); }
NATIVE(jint, overloaded__I, jint n) { return n; }
NATIVE(jint, overloaded___3Ljava_lang_String_2, jobjectArray texts) { return JNI(GetArrayLength, texts); }
NATIVE(jint, under_1scor_000e9) { return 3; }
