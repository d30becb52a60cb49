#include "vm/exec/intercept.h"

#include "vm/exec/call.h"
#include "vm/exec/translate.h"

/* The two faces of an intercepted method. Its callers run the front's code. */
typedef struct {
    Method front, original;
} Interception;

void intercept_method(Method *method, void *jni_function) {
    Interception *faces = lowmem_alloc(sizeof *faces);
    *faces = (Interception){*method, *method};
    faces->original.code = translate(method);
    faces->front.access |= ACC_NATIVE;
    faces->front.flags |= METHOD_HIDDEN;
    faces->front.native_function = jni_function;
    method->code = faces->front.code = translate(&faces->front);
    method->code->is_vm_glue = true;
    method->code->replaced = faces->original.code;
}

bool intercept_call_original(Thread *t, Method *method, const Value *arguments, Value *result) {
    return call_method(t, &((Interception *)method->code->method)->original, arguments, result);
}
