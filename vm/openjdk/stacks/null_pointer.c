/* null_pointer.c: the native of NullPointerException.getMessage. */
#include "vm/classfile/null_message.h"
#include "vm/core/options.h"
#include "vm/exec/backtrace.h"
#include "vm/memory/java_string.h"

EXPORT Handle JVM_GetExtendedNPEMessage(Thread *t, Handle exception) {
    const Object *throwable = handle_get(exception);
    if (!options.helpful_null_messages || !object_get_ref(throwable, known.throwable_backtrace) ||
        !FIELD(int32_t, throwable, known.throwable_depth) || backtrace_top_is_hidden(throwable))
        return NULL;
    TraceFrame top = backtrace_frame(throwable, 0);
    const Class *owner = top.method->owner;
    NullSite site = {&owner->file, owner->name->text, top.method->descriptor->text, method_bytecode(top.method),
                     method_is_static(top.method)};
    AUTO_FREE char *message = site.code.bytecodes ? null_message(&site, top.bci) : NULL;
    return message ? handle_new(t, string_from_text(t, message)) : NULL;
}
