#include "vm/openjdk/stacks/stack_trace_element.h"

#include "vm/core/exception.h"
#include "vm/exec/backtrace.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/module.h"
#include "vm/memory/intern.h"
#include "vm/openjdk/classes/class_natives.h"
#include "vm/openjdk/native_support.h"

#include <string.h>

static Object *loader_name(const Loader *loader) {
    return *loader->object ? object_get_ref(*loader->object, BOOT_FIELD(known.ClassLoader, "name")) : NULL;
}

static Object *module_version(Thread *t, const Module *module) {
    return module->version ? intern_utf8(t, module->version, strlen(module->version)) : NULL;
}

bool stack_trace_element_fill(Thread *t, Handle element, Method *method, int32_t bci) {
    const Class *klass = object_class(handle_get(element));
    Class *owner = method->owner;
    const Module *module = module_of_class(owner);
    FIELD(int32_t, handle_get(element), BOOT_FIELD(klass, "lineNumber")) = method_line_number(method, bci);
    return native_set_field(t, element, BOOT_FIELD(klass, "declaringClassObject"), class_mirror(owner)) &&
           native_set_field(t, element, BOOT_FIELD(klass, "classLoaderName"), loader_name(owner->loader)) &&
           native_set_field(t, element, BOOT_FIELD(klass, "declaringClass"), class_natives_name(t, owner)) &&
           native_set_field(t, element, BOOT_FIELD(klass, "methodName"), native_intern_symbol(t, method->name)) &&
           native_set_field(t, element, BOOT_FIELD(klass, "moduleName"), native_intern_symbol(t, module->name)) &&
           native_set_field(t, element, BOOT_FIELD(klass, "moduleVersion"), module_version(t, module)) &&
           native_set_field(t, element, BOOT_FIELD(klass, "fileName"),
                            native_intern_symbol(t, class_source_file(owner)));
}

Object *stack_trace_element_new(Thread *t, Method *method, int32_t bci) {
    HANDLE_SCOPE(t);
    Handle element = native_new_object(t, BOOT_CLASS(t, "java/lang/StackTraceElement"));
    return element && stack_trace_element_fill(t, element, method, bci) ? handle_get(element) : NULL;
}

EXPORT void JVM_FillInStackTrace(Thread *t, Handle throwable) { backtrace_fill(t, throwable); }

EXPORT void JVM_InitStackTraceElementArray(Thread *t, Handle elements, Handle throwable) {
    int32_t depth = FIELD(int32_t, handle_get(throwable), known.throwable_depth);
    if (handle_get(elements)->length != depth) {
        exception_throw_plain(t, EXC_IndexOutOfBoundsException);
        return;
    }
    for (int32_t i = 0; i < depth; i++) {
        HANDLE_SCOPE(t);
        TraceFrame frame = backtrace_frame(handle_get(throwable), i);
        Handle element = handle_new(t, array_get_ref(handle_get(elements), i));
        if (!stack_trace_element_fill(t, element, frame.method, frame.bci)) return;
    }
}
