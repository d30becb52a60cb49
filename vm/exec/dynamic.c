#include "vm/exec/dynamic.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/exec/boxing.h"
#include "vm/exec/method_handle.h"
#include "vm/exec/stack_gate.h"
#include "vm/loader/access.h"
#include "vm/loader/array_class.h"
#include "vm/loader/class_init.h"
#include "vm/loader/loader.h"
#include "vm/loader/resolve.h"
#include "vm/memory/heap.h"
#include "vm/memory/intern.h"

/* In this file a NULL Handle may be Java's null, so failure is told by t->exception. */

#define MIRROR_VALUE(klass) REF_VALUE(class_mirror(klass))

/* The first linkage initialises these, before any argument is read. */
static bool start_invoke_package(Thread *t) {
    return class_initialize(t, known.MethodHandle) && class_initialize(t, known.MemberName) &&
           class_initialize(t, known.MethodHandleNatives);
}

static Handle upcall(Thread *t, Method *method, const Value *arguments) {
    Value result;
    return java_call(t, method, arguments, &result) ? handle_new(t, result.l) : NULL;
}

static Handle name_string(Thread *t, const Class *from, uint16_t index) {
    const Symbol *name = class_symbol(from, index);
    return handle_new(t, intern_utf8(t, name->text, name->length));
}

static Class *accessible_class(Thread *t, Class *from, const char *descriptor) {
    Class *klass = loader_load_descriptor(t, from->loader, descriptor);
    return klass && (class_is_primitive(class_element(klass)) || access_check_class(t, from, klass)) ? klass : NULL;
}

static Handle method_type(Thread *t, Class *from, const char *descriptor) {
    int32_t count = (int32_t)descriptor_parameter_count(descriptor);
    Class *class_array = array_class_of(t, known.Class);
    Handle parameters = class_array ? handle_new(t, array_new(t, class_array, count)) : NULL;
    if (!parameters) return NULL;
    const char *p = descriptor + 1;
    for (int32_t i = 0; *p != ')'; p = descriptor_skip(p), i++) {
        const Class *parameter = accessible_class(t, from, p);
        if (!parameter) return NULL;
        array_set_ref(handle_get(parameters), i, class_mirror(parameter));
    }
    const Class *result = accessible_class(t, from, p + 1);
    return result ? upcall(t, known.find_method_type, ARGUMENTS(MIRROR_VALUE(result), HANDLE_VALUE(parameters))) : NULL;
}

/* A MethodType or a Class. */
static Handle type_of(Thread *t, Class *from, uint16_t descriptor_index) {
    const char *descriptor = class_symbol(from, descriptor_index)->text;
    if (*descriptor == '(') return method_type(t, from, descriptor);
    const Class *klass = accessible_class(t, from, descriptor);
    return klass ? handle_new(t, class_mirror(klass)) : NULL;
}

typedef struct {
    Handle name, type;
} NameAndType;

static bool name_and_type(Thread *t, Class *from, MemberRef ref, NameAndType *out) {
    return (out->name = name_string(t, from, ref.name)) && (out->type = type_of(t, from, ref.descriptor));
}

/* The class library resolves the member too, but only after loading every class that its type names. */
static bool resolve_handle_target(Thread *t, Class *from, const Class *owner, ReferenceKind kind, uint16_t index) {
    if (kind <= REF_PUT_STATIC) return resolve_field(t, from, index) != NULL;
    const Method *method = resolve_method(t, from, index);
    return method && resolve_check_static(t, owner, method, kind == REF_INVOKE_STATIC);
}

/* A method handle constant must name an interface's method as such, and a class's as such. */
static bool check_reference_tag(Thread *t, Class *from, uint16_t index, const Class *owner) {
    static const char *const tag_names[] = {"CONSTANT_MethodRef", "CONSTANT_InterfaceMethodRef"};
    uint16_t reference = read_u2(classfile_constant(&from->file, index) + 1);
    bool is_interface = class_is_interface(owner);
    if (classfile_tag(&from->file, reference) != (is_interface ? CONSTANT_METHOD : CONSTANT_INTERFACE_METHOD))
        return true;
    MemberRef ref = classfile_member_ref(&from->file, reference);
    AUTO_FREE char *method =
        descriptor_source_method(class_symbol(from, ref.descriptor)->text, NULL, class_symbol(from, ref.name)->text);
    return exception_throw(t, EXC_IncompatibleClassChangeError,
                           "Inconsistent constant pool data in classfile for class %s. Method '%s' at index %d "
                           "is %s and should be %s",
                           owner->name->text, method, index, tag_names[!is_interface], tag_names[is_interface]);
}

static Handle method_handle(Thread *t, Class *from, uint16_t index) {
    const uint8_t *constant = classfile_constant(&from->file, index);
    MemberRef ref = classfile_member_ref(&from->file, read_u2(constant + 1));
    const Class *owner = resolve_class(t, from, ref.owner);
    NameAndType member;
    if (!owner || !check_reference_tag(t, from, index, owner) ||
        !resolve_handle_target(t, from, owner, constant[0], read_u2(constant + 1)) ||
        !name_and_type(t, from, ref, &member))
        return NULL;
    return upcall(t, known.link_method_handle_constant,
                  ARGUMENTS(MIRROR_VALUE(from), INT_VALUE(constant[0]), MIRROR_VALUE(owner), HANDLE_VALUE(member.name),
                            HANDLE_VALUE(member.type)));
}

static Object *bootstrap_argument(Thread *t, Class *from, uint16_t index) {
    const uint8_t *bytes = classfile_constant(&from->file, index);
    switch (classfile_tag(&from->file, index)) {
    case CONSTANT_INTEGER: return box_new(t, 'I', INT_VALUE(read_u4(bytes)));
    case CONSTANT_FLOAT: return box_new(t, 'F', INT_VALUE(read_u4(bytes)));
    case CONSTANT_LONG: return box_new(t, 'J', LONG_VALUE(read_u8(bytes)));
    case CONSTANT_DOUBLE: return box_new(t, 'D', LONG_VALUE(read_u8(bytes)));
    default: {
        Object **root = dynamic_constant(t, from, index);
        return root ? *root : NULL;
    }
    }
}

typedef struct {
    Handle method, arguments;
    NameAndType site;
} Bootstrap;

static bool read_bootstrap(Thread *t, Class *from, uint16_t index, Bootstrap *out) {
    MemberRef ref = classfile_member_ref(&from->file, index);
    const uint8_t *row = classfile_bootstrap_method(&from->file, ref.owner);
    int32_t count = read_u2(row + 2);
    out->method = handle_new(t, bootstrap_argument(t, from, read_u2(row)));
    if (!out->method || !name_and_type(t, from, ref, &out->site)) return false;
    out->arguments = count ? handle_new(t, array_new(t, known.object_array, count)) : NULL;
    for (int32_t i = 0; i < count && !t->exception; i++) {
        const Object *argument = bootstrap_argument(t, from, read_u2(row + 4 + 2 * i));
        array_set_ref(handle_get(out->arguments), i, argument);
    }
    return !t->exception;
}

#define BOOTSTRAP_VALUES(from, index, bootstrap)                                                                 \
    MIRROR_VALUE(from), INT_VALUE(index), HANDLE_VALUE((bootstrap).method), HANDLE_VALUE((bootstrap).site.name), \
        HANDLE_VALUE((bootstrap).site.type), HANDLE_VALUE((bootstrap).arguments)

/* Finding a bootstrap method and its arguments runs class loaders, which may throw anything. */
static bool prepare_bootstrap(Thread *t, Class *from, uint16_t index, Bootstrap *out) {
    if (read_bootstrap(t, from, index, out)) return true;
    return !object_is_instance(t->exception, known.Error) && exception_wrap(t, EXC_BootstrapMethodError, NULL);
}

static Handle compute_constant(Thread *t, Class *from, uint16_t index) {
    Bootstrap bootstrap;
    /* A dynamic constant may be its own argument, which is to end in StackOverflowError. */
    if (!stack_gate_admit_c_call(t) || !start_invoke_package(t)) return NULL;
    switch (classfile_tag(&from->file, index)) {
    case CONSTANT_METHOD_TYPE: return type_of(t, from, classfile_text_index(&from->file, index));
    case CONSTANT_METHOD_HANDLE: return method_handle(t, from, index);
    default:
        if (!prepare_bootstrap(t, from, index, &bootstrap)) return NULL;
        return upcall(t, known.link_dynamic_constant, ARGUMENTS(BOOTSTRAP_VALUES(from, index, bootstrap)));
    }
}

Object **dynamic_constant(Thread *t, Class *from, uint16_t index) {
    ConstantTag tag = classfile_tag(&from->file, index);
    if (tag == CONSTANT_STRING) return resolve_string(t, from, index);
    if (tag == CONSTANT_CLASS) {
        const Class *klass = resolve_class(t, from, index);
        return klass ? klass->mirror : NULL;
    }
    LowPtr *state = &from->constants[index];
    if (!*state) {
        HANDLE_SCOPE(t);
        Handle value = compute_constant(t, from, index);
        if (t->exception) {
            resolve_remember_failure(t, from, state);
            return NULL;
        }
        if (!*state) *state = low_from(roots_add(&from->holder->roots, handle_get(value)));
    }
    if (!resolve_has_failed(*state)) return low_to(*state);
    resolve_throw_remembered(t, *state, true);
    return NULL;
}

static Handle link_invoker(Thread *t, Class *from, uint16_t index, Handle appendix_box) {
    if (classfile_tag(&from->file, index) == CONSTANT_INVOKE_DYNAMIC) {
        Bootstrap bootstrap;
        if (!prepare_bootstrap(t, from, index, &bootstrap)) return NULL;
        return upcall(t, known.link_call_site,
                      ARGUMENTS(BOOTSTRAP_VALUES(from, index, bootstrap), HANDLE_VALUE(appendix_box)));
    }
    MemberRef ref = classfile_member_ref(&from->file, index);
    NameAndType member;
    if (!name_and_type(t, from, ref, &member)) return NULL;
    return upcall(t, known.link_method,
                  ARGUMENTS(MIRROR_VALUE(from), INT_VALUE(REF_INVOKE_VIRTUAL),
                            MIRROR_VALUE(resolve_class_if_done(from, ref.owner)), HANDLE_VALUE(member.name),
                            HANDLE_VALUE(member.type), HANDLE_VALUE(appendix_box)));
}

DynamicLink dynamic_link_call(Thread *t, Class *from, uint16_t index) {
    HANDLE_SCOPE(t);
    Handle appendix_box = start_invoke_package(t) ? handle_new(t, array_new(t, known.object_array, 1)) : NULL;
    Handle member = appendix_box ? link_invoker(t, from, index, appendix_box) : NULL;
    Method *invoker = member ? member_name_method(handle_get(member)) : NULL;
    if (!invoker || !class_link(t, invoker->owner)) return (DynamicLink){0};
    loader_depend_on(from->holder, invoker->owner);
    return (DynamicLink){invoker, roots_add(&from->holder->roots, array_get_ref(handle_get(appendix_box), 0))};
}
