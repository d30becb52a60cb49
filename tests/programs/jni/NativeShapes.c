/* The native side of NativeShapes.java. */
#include <jni.h>

#define NATIVE(Type, name, ...) JNIEXPORT Type Java_NativeShapes_##name(JNIEnv *env, jclass self, ##__VA_ARGS__)
#define WEIGH(...) weigh((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

static double weigh(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum = 4 * sum + values[i];
    return sum;
}

NATIVE(jlong, fourWords, jbyte a, jchar b, jint c, jlong d) { return (jlong)WEIGH(a, b, c, d); }

NATIVE(jlong, fiveWords, jbyte a, jchar b, jint c, jlong d, jshort e) { return (jlong)WEIGH(a, b, c, d, e); }

NATIVE(jfloat, noArguments) { return -1.5F; }

NATIVE(jfloat, fourFloats, jfloat a, jdouble b, jfloat c, jdouble d) { return (jfloat)WEIGH(a, b, c, d); }

NATIVE(jdouble, fiveFloats, jfloat a, jdouble b, jfloat c, jdouble d, jfloat e) { return WEIGH(a, b, c, d, e); }

NATIVE(jdouble, fourOfEach, jint a, jfloat b, jlong c, jdouble d, jboolean e, jfloat f, jintArray g, jdouble h) {
    jsize length = (*env)->GetArrayLength(env, g);
    return WEIGH(a, b, c, d, e, f, length, h);
}

NATIVE(jdouble, fiveWordsAndFloat, jint a, jint b, jfloat c, jint d, jint e, jlong f) {
    return WEIGH(a, b, c, d, e, f);
}

NATIVE(jint, wordOfFloats, jfloat a, jint b, jdouble c) { return (jint)WEIGH(a, b, c); }

NATIVE(jdouble, nineFloats, jfloat a, jdouble b, jfloat c, jdouble d, jfloat e, jdouble f, jfloat g, jdouble h,
       jfloat i) {
    return WEIGH(a, b, c, d, e, f, g, h, i);
}

NATIVE(jlong, fullStack, jint a, jfloat b, jlong c, jdouble d, jbyte e, jfloat f, jshort g, jdouble h, jint i, jfloat j,
       jlong k, jdouble l, jbyte m, jfloat n, jshort o, jdouble p, jint q, jfloat r, jlong s, jdouble t, jbyte u,
       jfloat v, jshort w, jdouble x) {
    return (jlong)WEIGH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x);
}

NATIVE(jdouble, pastFullStack, jint a, jfloat b, jlong c, jdouble d, jbyte e, jfloat f, jshort g, jdouble h, jint i,
       jfloat j, jlong k, jdouble l, jbyte m, jfloat n, jshort o, jdouble p, jint q, jfloat r, jlong s, jdouble t,
       jbyte u, jfloat v, jshort w, jdouble x, jint y) {
    return WEIGH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y);
}
