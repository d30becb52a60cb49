/* classgen.c: writes a class file with one method (JVMS chapter 4). */
#include "faults/classgen.h"

#include <classfile_constants.h>
#include <string.h>

#include "faults/bytecode.h"
#include "faults/checked.h"
#include "faults/frames.h"
#include "faults/jvm.h"

enum { JAVA_8 = 52, ROOM_FOR_ALL_BUT_CODE = 512 };

enum {
    POOL_NAME = 1,
    POOL_CLASS,
    POOL_SUPER_NAME,
    POOL_SUPER,
    POOL_METHOD_NAME,
    POOL_SIGNATURE,
    POOL_NAME_AND_TYPE,
    POOL_METHOD,
    POOL_CODE,
    POOL_COUNT
};

static void put(uint8_t **out, int bytes, size_t value) {
    while (bytes-- > 0) *(*out)++ = (uint8_t)(value >> 8 * bytes);
}

static void put_text(uint8_t **out, const char *text) {
    put(out, 1, JVM_CONSTANT_Utf8);
    put(out, 2, strlen(text));
    *out = mempcpy(*out, text, strlen(text));
}

static void put_constant(uint8_t **out, int tag, int first, int second) {
    put(out, 1, tag);
    put(out, 2, first);
    if (second) put(out, 2, second);
}

static void put_pool(uint8_t **out, const char *name) {
    put(out, 2, POOL_COUNT);
    put_text(out, name);
    put_constant(out, JVM_CONSTANT_Class, POOL_NAME, 0);
    put_text(out, "java/lang/Object");
    put_constant(out, JVM_CONSTANT_Class, POOL_SUPER_NAME, 0);
    put_text(out, CLASSGEN_METHOD);
    put_text(out, CLASSGEN_SIGNATURE);
    put_constant(out, JVM_CONSTANT_NameAndType, POOL_METHOD_NAME, POOL_SIGNATURE);
    put_constant(out, JVM_CONSTANT_Methodref, POOL_CLASS, POOL_NAME_AND_TYPE);
    put_text(out, "Code");
}

static void put_method(uint8_t **out, const uint8_t *code, size_t length, int locals) {
    put(out, 2, JVM_ACC_STATIC);
    put(out, 2, POOL_METHOD_NAME);
    put(out, 2, POOL_SIGNATURE);
    put(out, 2, 1); /* attributes */
    put(out, 2, POOL_CODE);
    put(out, 4, 12 + length);
    put(out, 2, 0); /* operand stack */
    put(out, 2, locals);
    put(out, 4, length);
    *out = mempcpy(*out, code, length);
    put(out, 2, 0); /* handlers */
    put(out, 2, 0); /* attributes */
}

static jclass define(JNIEnv *jni, jobject loader, const char *name, const uint8_t *code, size_t length, int locals) {
    AUTO_FREE uint8_t *file = checked_malloc(ROOM_FOR_ALL_BUT_CODE + length);
    uint8_t *out = file;
    put(&out, 4, 0xCAFEBABE);
    put(&out, 4, JAVA_8);
    put_pool(&out, name);
    put(&out, 2, JVM_ACC_FINAL | JVM_ACC_SUPER);
    put(&out, 2, POOL_CLASS);
    put(&out, 2, POOL_SUPER);
    put(&out, 2, 0); /* interfaces */
    put(&out, 2, 0); /* fields */
    put(&out, 2, 1); /* methods */
    put_method(&out, code, length, locals);
    put(&out, 2, 0); /* attributes */
    return (*jni)->DefineClass(jni, name, loader, (const jbyte *)file, (jsize)(out - file));
}

jclass classgen_padded(JNIEnv *jni, jobject loader, size_t serial, size_t padding) {
    char name[64];
    snprintf(name, sizeof name, AGENT_PACKAGE "Ballast%zu", serial);
    AUTO_FREE uint8_t *code = checked_malloc(padding + 1);
    memset(code, OPCODE_NOP, padding);
    code[padding] = OPCODE_RETURN;
    return define(jni, loader, name, code, padding + 1, 0);
}

jclass classgen_recursive(JNIEnv *jni, int locals) {
    static const uint8_t code[] = {OPCODE_INVOKESTATIC, 0, POOL_METHOD, OPCODE_RETURN};
    return define(jni, NULL, AGENT_PACKAGE "Overflow", code, sizeof code, locals);
}
