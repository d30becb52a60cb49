#include "vm/openjdk/known_17.h"

#include "vm/loader/array_class.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_layout.h"
#include "vm/loader/loader.h"
#include "vm/loader/mirror.h"

static const InjectedField injected[] = {
    {"java/lang/Class", 'I', &known.class_vm_class},
    {"java/lang/Class", 'I', &known.class_vm_bytes},
    {"java/lang/Class", 'L', &known.class_vm_protection_domain},
    {"java/lang/Class", 'L', &known.class_vm_signers},
    {"java/lang/ClassLoader", 'J', &known.loader_vm_loader},
    {"java/lang/Module", 'J', &known.module_vm_module},
    {"java/lang/invoke/MemberName", 'J', &known.member_vm_index},
    {"java/lang/invoke/ResolvedMethodName", 'J', &known.resolved_vm_method},
    {"java/lang/invoke/ResolvedMethodName", 'L', &known.resolved_vm_holder},
    {0},
};

/* A class whose instances the collector treats specially comes before its subclasses, which inherit that. */
static const struct {
    Class **klass;
    const char *name;
    Layout layout;
    Strength strength;
} classes[] = {
#define PLAIN(member, package) \
    { &known.member, package #member, LAYOUT_INSTANCE, STRENGTH_STRONG }
#define BOX(type, name) \
    { &known.boxes[type], "java/lang/" name, LAYOUT_INSTANCE, STRENGTH_STRONG }
    PLAIN(Object, "java/lang/"),
    PLAIN(String, "java/lang/"),
    {&known.ClassLoader, "java/lang/ClassLoader", LAYOUT_CLASS_LOADER, STRENGTH_STRONG},
    {&known.Reference, "java/lang/ref/Reference", LAYOUT_REFERENCE, STRENGTH_STRONG},
    {&known.SoftReference, "java/lang/ref/SoftReference", LAYOUT_REFERENCE, STRENGTH_SOFT},
    {NULL, "java/lang/ref/WeakReference", LAYOUT_REFERENCE, STRENGTH_WEAK},
    {NULL, "java/lang/ref/PhantomReference", LAYOUT_REFERENCE, STRENGTH_PHANTOM},
    {NULL, "java/lang/ref/FinalReference", LAYOUT_REFERENCE, STRENGTH_FINAL},
    {&known.Finalizer, "java/lang/ref/Finalizer", LAYOUT_REFERENCE, STRENGTH_FINAL},
    PLAIN(Cloneable, "java/lang/"),
    PLAIN(Serializable, "java/io/"),
    PLAIN(Throwable, "java/lang/"),
    PLAIN(Error, "java/lang/"),
    PLAIN(LinkageError, "java/lang/"),
    PLAIN(Thread, "java/lang/"),
    PLAIN(ThreadGroup, "java/lang/"),
    PLAIN(ThreadDeath, "java/lang/"),
    PLAIN(System, "java/lang/"),
    PLAIN(Module, "java/lang/"),
    PLAIN(StackOverflowError, "java/lang/"),
    PLAIN(OutOfMemoryError, "java/lang/"),
    PLAIN(MagicAccessorImpl, "jdk/internal/reflect/"),
    PLAIN(MethodHandle, "java/lang/invoke/"),
    PLAIN(VarHandle, "java/lang/invoke/"),
    PLAIN(MemberName, "java/lang/invoke/"),
    PLAIN(ResolvedMethodName, "java/lang/invoke/"),
    PLAIN(MethodHandleNatives, "java/lang/invoke/"),
    PLAIN(LambdaForm, "java/lang/invoke/"),
    BOX('Z', "Boolean"),
    BOX('B', "Byte"),
    BOX('C', "Character"),
    BOX('S', "Short"),
    BOX('I', "Integer"),
    BOX('J', "Long"),
    BOX('F', "Float"),
    BOX('D', "Double"),
    /* Last, since from now on classes get mirrors as they load. */
    {&known.Class, "java/lang/Class", LAYOUT_MIRROR, STRENGTH_STRONG},
};

static const struct {
    uint32_t *offset;
    Class **owner;
    const char *name;
} fields[] = {
    {&known.string_value, &known.String, "value"},
    {&known.string_coder, &known.String, "coder"},
    {&known.class_loader, &known.Class, "classLoader"},
    {&known.class_module, &known.Class, "module"},
    {&known.class_component_type, &known.Class, "componentType"},
    {&known.class_data, &known.Class, "classData"},
    {&known.loader_unnamed_module, &known.ClassLoader, "unnamedModule"},
    {&known.loader_name_and_id, &known.ClassLoader, "nameAndId"},
    {&known.loader_parent, &known.ClassLoader, "parent"},
    {&known.loader_parallel_locks, &known.ClassLoader, "parallelLockMap"},
    {&known.throwable_message, &known.Throwable, "detailMessage"},
    {&known.throwable_cause, &known.Throwable, "cause"},
    {&known.throwable_backtrace, &known.Throwable, "backtrace"},
    {&known.throwable_depth, &known.Throwable, "depth"},
    {&known.throwable_stack_trace, &known.Throwable, "stackTrace"},
    {&known.reference_referent, &known.Reference, "referent"},
    {&known.reference_next, &known.Reference, "next"},
    {&known.reference_discovered, &known.Reference, "discovered"},
    {&known.soft_timestamp, &known.SoftReference, "timestamp"},
    {&known.thread_id, &known.Thread, "tid"},
    {&known.thread_eetop, &known.Thread, "eetop"},
    {&known.thread_status, &known.Thread, "threadStatus"},
    {&known.thread_daemon, &known.Thread, "daemon"},
    {&known.thread_interrupted, &known.Thread, "interrupted"},
    {&known.thread_name, &known.Thread, "name"},
    {&known.thread_priority, &known.Thread, "priority"},
    {&known.thread_group, &known.Thread, "group"},
    {&known.handle_form, &known.MethodHandle, "form"},
    {&known.form_vmentry, &known.LambdaForm, "vmentry"},
    {&known.member_class, &known.MemberName, "clazz"},
    {&known.member_name, &known.MemberName, "name"},
    {&known.member_type, &known.MemberName, "type"},
    {&known.member_flags, &known.MemberName, "flags"},
    {&known.member_method, &known.MemberName, "method"},
};

#define OBJECT "Ljava/lang/Object;"
#define CLASS "Ljava/lang/Class;"
#define STRING "Ljava/lang/String;"
#define INVOKE(name) "Ljava/lang/invoke/" name ";"

static const struct {
    Method **method;
    Class **owner;
    const char *name, *descriptor;
} methods[] = {
    {&known.load_class, &known.ClassLoader, "loadClass", "(" STRING ")" CLASS},
    {&known.add_class, &known.ClassLoader, "addClass", "(" CLASS ")V"},
    {&known.register_finalizer, &known.Finalizer, "register", "(" OBJECT ")V"},
    {&known.thread_run, &known.Thread, "run", "()V"},
    {&known.thread_exit, &known.Thread, "exit", "()V"},
    {&known.thread_dispatch_uncaught, &known.Thread, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V"},
    {&known.link_call_site, &known.MethodHandleNatives, "linkCallSite",
     "(" OBJECT "I" OBJECT OBJECT OBJECT OBJECT "[" OBJECT ")" INVOKE("MemberName")},
    {&known.link_method, &known.MethodHandleNatives, "linkMethod",
     "(" CLASS "I" CLASS STRING OBJECT "[" OBJECT ")" INVOKE("MemberName")},
    {&known.link_dynamic_constant, &known.MethodHandleNatives, "linkDynamicConstant",
     "(" OBJECT "I" OBJECT OBJECT OBJECT OBJECT ")" OBJECT},
    {&known.link_method_handle_constant, &known.MethodHandleNatives, "linkMethodHandleConstant",
     "(" CLASS "I" CLASS STRING OBJECT ")" INVOKE("MethodHandle")},
    {&known.find_method_type, &known.MethodHandleNatives, "findMethodHandleType",
     "(" CLASS "[" CLASS ")" INVOKE("MethodType")},
};

static bool load_classes(Thread *t) {
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        SCOPED_SYMBOL name = symbol_of(classes[i].name);
        Class *klass = loader_load(t, boot_loader, name);
        if (!klass) return false;
        klass->layout = classes[i].layout;
        klass->strength = classes[i].strength;
        if (classes[i].klass) *classes[i].klass = klass;
    }
    return true;
}

static bool make_primitives_and_arrays(Thread *t) {
    for (const char *type = "ZBCSIJFDV"; *type; type++) {
        Class *primitive = known.primitives[(uint8_t)*type] = primitive_class_new(t, *type);
        if (!primitive || (*type != 'V' && !array_class_of(t, primitive))) return false;
    }
    known.byte_array = known.primitives['B']->array_class;
    known.int_array = known.primitives['I']->array_class;
    return (known.object_array = array_class_of(t, known.Object));
}

bool known_17_load(Thread *t) {
    injected_fields = injected;
    if (!load_classes(t)) return false;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i].offset = boot_lookup_field(*fields[i].owner, fields[i].name);
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        *methods[i].method = boot_lookup_method(*methods[i].owner, methods[i].name, methods[i].descriptor);
    if (!mirror_create_postponed(t)) return false;
    known.soft_clock = boot_lookup_field(known.SoftReference, "clock"); /* statics are placed with their mirror */
    return make_primitives_and_arrays(t);
}
