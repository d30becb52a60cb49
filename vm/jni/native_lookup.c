#include "vm/jni/native_lookup.h"

#include "vm/base/utf.h"
#include "vm/base/vec.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/core/known.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/java_string.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static VEC(void *) libraries;

void native_lookup_add_library(void *handle) { VEC_PUSH(libraries, handle); }

static bool is_ascii_alphanumeric(uint16_t unit) {
    return (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z') || (unit >= '0' && unit <= '9');
}

static char *append_mangled(char *out, const char *text, size_t length) {
    for (const uint8_t *p = (const uint8_t *)text, *end = p + length; p < end;) {
        uint16_t unit = utf_next(&p, end);
        switch (unit) {
        case '/': out = stpcpy(out, "_"); break;
        case '_': out = stpcpy(out, "_1"); break;
        case ';': out = stpcpy(out, "_2"); break;
        case '[': out = stpcpy(out, "_3"); break;
        default:
            if (is_ascii_alphanumeric(unit))
                *out++ = (char)unit;
            else
                out += sprintf(out, "_0%04x", unit);
        }
    }
    return out;
}

static char *jni_name(const Method *method, bool with_parameters) {
    const Symbol *owner = method->owner->name, *descriptor = method->descriptor;
    size_t units = owner->length + method->name->length + descriptor->length;
    char *name = checked_calloc(units * strlen("_0xxxx") + sizeof "Java____", 1);
    char *end = append_mangled(stpcpy(name, "Java_"), owner->text, owner->length);
    end = append_mangled(stpcpy(end, "_"), method->name->text, method->name->length);
    if (with_parameters) append_mangled(stpcpy(end, "__"), descriptor->text + 1, strcspn(descriptor->text + 1, ")"));
    return name;
}

static void *find_in_vm_libraries(const char *name) {
    FOR_EACH (library, libraries) {
        void *function = dlsym(*library, name);
        if (function) return function;
    }
    return NULL;
}

/* NULL if there is none, or if asking threw. */
static void *find_in_loader_libraries(Thread *t, const Loader *loader, const char *name) {
    Method *find = BOOT_METHOD(known.ClassLoader, "findNative", "(Ljava/lang/ClassLoader;Ljava/lang/String;)J");
    Object *string = string_from_text(t, name);
    Value address;
    if (!string || !java_call(t, find, ARGUMENTS(REF_VALUE(*loader->object), REF_VALUE(string)), &address)) return NULL;
    return (void *)(uintptr_t)address.j;
}

void *native_lookup(Thread *t, Method *method) {
    BOOKKEEPING(t);
    AUTO_FREE char *short_name = jni_name(method, false);
    AUTO_FREE char *long_name = jni_name(method, true);
    /* The VM's own come first, since libjava's natives are needed long before class loaders work. */
    void *function = find_in_vm_libraries(short_name);
    if (!function) function = find_in_vm_libraries(long_name);
    if (!function) function = find_in_loader_libraries(t, method->owner->loader, short_name);
    if (!function && !t->exception) function = find_in_loader_libraries(t, method->owner->loader, long_name);
    if (function || t->exception) return function;
    AUTO_FREE char *name = method_external_name(method->owner, method->name, method->descriptor);
    exception_throw(t, EXC_UnsatisfiedLinkError, "'%s'", name);
    return NULL;
}
