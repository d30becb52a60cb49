/* class_loader.c: the natives through which Java code finds and defines classes. */
#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/loader/class_define.h"
#include "vm/loader/class_init.h"
#include "vm/loader/loader.h"
#include "vm/loader/nest.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/native_support.h"

#include <string.h>

/* The flags of Lookup.ClassDefiner. */
enum { DEFINE_NESTMATE = 1, DEFINE_HIDDEN = 2, DEFINE_STRONG = 4, DEFINE_VM_ANNOTATIONS = 8 };

static Handle find_class(Thread *t, Loader *loader, const char *name, bool initialize,
                         Class *(*load)(Thread *, Loader *, Symbol *)) {
    SCOPED_SYMBOL symbol = symbol_of(name);
    Class *klass = load(t, loader, symbol);
    Handle mirror = handle_of_class(t, klass);
    return klass && (!initialize || class_initialize(t, klass)) ? mirror : NULL;
}

EXPORT Handle JVM_FindClassFromCaller(Thread *t, const char *name, jboolean initialize, Handle loader, Handle caller) {
    return find_class(t, loader_of(handle_get(loader)), name, initialize, loader_load_by_name);
}

EXPORT Handle JVM_FindClassFromClass(Thread *t, const char *name, jboolean initialize, Handle from) {
    return find_class(t, from ? class_of_handle(from)->loader : boot_loader, name, initialize, loader_load);
}

EXPORT Handle JVM_FindClassFromBootLoader(Thread *t, const char *name) {
    SCOPED_SYMBOL symbol = symbol_of(name);
    return handle_of_class(t, loader_load_boot_if_present(t, symbol));
}

EXPORT Handle JVM_FindLoadedClass(Thread *t, Handle loader, Handle name) {
    AUTO_FREE char *text = name_with_slashes(string_to_text(handle_get(name)));
    SCOPED_SYMBOL symbol = symbol_of(text);
    return handle_of_class(t, loader_find(loader_of(handle_get(loader)), symbol));
}

static Handle define_class(Thread *t, const char *name, ClassDefinition definition) {
    SCOPED_SYMBOL symbol = name ? symbol_of(name) : NULL;
    definition.name = symbol;
    return handle_of_class(t, class_define(t, &definition));
}

EXPORT Handle JVM_DefineClassWithSource(Thread *t, const char *name, Handle loader, const uint8_t *bytes, jsize length,
                                        Handle protection_domain, const char *source) {
    return define_class(t, name,
                        (ClassDefinition){.bytes = {bytes, length},
                                          .loader = loader_of(handle_get(loader)),
                                          .protection_domain = protection_domain,
                                          .source = source ? source : "__JVM_DefineClass__"});
}

EXPORT Handle JVM_LookupDefineClass(Thread *t, Handle lookup, const char *name, const uint8_t *bytes, jsize length,
                                    Handle protection_domain, jboolean initialize, int flags, Handle class_data) {
    Class *host = flags & DEFINE_NESTMATE ? nest_host_of(t, class_of_handle(lookup)) : NULL;
    if (t->exception) return NULL;
    AUTO_FREE char *host_name = host ? class_external_name(host) : NULL;
    Handle mirror = define_class(t, name,
                                 (ClassDefinition){.bytes = {bytes, length},
                                                   .loader = class_of_handle(lookup)->loader,
                                                   .protection_domain = protection_domain,
                                                   .source = host ? host_name : "__JVM_LookupDefineClass__",
                                                   .hidden = flags & DEFINE_HIDDEN,
                                                   .strong = flags & DEFINE_STRONG,
                                                   .vm_annotations = flags & DEFINE_VM_ANNOTATIONS,
                                                   .nest_host = host,
                                                   .class_data = class_data});
    if (!mirror) return NULL;
    Class *klass = class_of_handle(mirror);
    return (initialize ? class_initialize(t, klass) : class_link(t, klass)) ? mirror : NULL;
}

static Handle unsafe_define_class(Thread *t, Handle unsafe, Handle name, Handle bytes, jint offset, jint length,
                                  Handle loader, Handle protection_domain) {
    const Object *array = handle_get(bytes);
    if (offset < 0 || length > array->length - offset) {
        exception_throw(t, EXC_ArrayIndexOutOfBoundsException, "Array region %d..%lld out of bounds for length %d",
                        offset, (long long)offset + length, array->length);
        return NULL;
    }
    AUTO_FREE uint8_t *copy =
        memcpy(checked_calloc((size_t)length + 1, 1), ARRAY_DATA(uint8_t, array) + offset, length);
    AUTO_FREE char *text = name ? name_with_slashes(string_to_text(handle_get(name))) : NULL;
    return JVM_DefineClassWithSource(t, text, loader, copy, length, protection_domain, NULL);
}

static const Native unsafe_natives[] = {
    {"defineClass0", "(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/Class;",
     unsafe_define_class},
    {0},
};
BUILTINS(unsafe_define, "jdk/internal/misc/Unsafe", unsafe_natives, NULL);
