/* method_handle_natives.c: the natives of java.lang.invoke.MethodHandleNatives. */
#include "vm/base/text_stream.h"
#include "vm/core/exception.h"
#include "vm/exec/boxing.h"
#include "vm/loader/access.h"
#include "vm/loader/boot_lookup.h"
#include "vm/loader/class_init.h"
#include "vm/loader/member_lookup.h"
#include "vm/loader/resolve.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/builtins.h"
#include "vm/openjdk/native_support.h"
#include "vm/openjdk/reflection/member_name.h"
#include "vm/openjdk/reflection/reflect_objects.h"

#include <stdio.h>

enum { LOOKUP_UNCONDITIONAL = 0x20 };

static void init(Thread *t, Handle unused, Handle member, Handle reflected) {
    if (object_class(handle_get(reflected))->name == SYMBOL("java/lang/reflect/Field"))
        return member_name_set_field(handle_get(member), reflect_field_of(handle_get(reflected)), false);
    Method *method = reflect_method_of(handle_get(reflected));
    if (!(method->flags & METHOD_POLYMORPHIC)) UNCHECKED(member_name_set_method(t, member, method));
}

static void expand(Thread *t, Handle unused, Handle member) { UNCHECKED(member_name_expand(t, member)); }

static void print_descriptor(FILE *out, const Object *mirror) {
    const Class *klass = mirror_class(mirror);
    if (class_is_primitive(klass))
        fputc(klass->type, out);
    else
        fprintf(out, class_is_array(klass) ? "%s" : "L%s;", klass->name->text);
}

static void print_method_descriptor(FILE *out, const Object *type) {
    const Object *parameters = object_get_ref(type, BOOT_FIELD(object_class(type), "ptypes"));
    fputc('(', out);
    for (int32_t i = 0; i < parameters->length; i++) print_descriptor(out, array_get_ref(parameters, i));
    fputc(')', out);
    print_descriptor(out, object_get_ref(type, BOOT_FIELD(object_class(type), "rtype")));
}

/* A MemberName's type is a MethodType, a Class or a descriptor. */
static Symbol *descriptor_of(const Object *type) {
    if (object_class(type) == known.String) return string_to_symbol(type);
    TextStream stream;
    (object_class(type) == known.Class ? print_descriptor : print_method_descriptor)(text_stream_open(&stream), type);
    AUTO_FREE char *text = text_stream_close(&stream);
    return symbol_of(text);
}

typedef struct {
    Class *caller, *named;
    Symbol *name, *descriptor;
    ReferenceKind kind;
} Request;

static bool resolve_as_method(Thread *t, Handle member, const Request *request) {
    ReferenceKind kind = request->kind;
    bool as_interface =
        kind == REF_INVOKE_INTERFACE || (kind != REF_INVOKE_VIRTUAL && class_is_interface(request->named));
    Method *method =
        resolve_method_in(t, request->caller, request->named, request->name, request->descriptor, as_interface);
    if (!method || !resolve_check_static(t, request->named, method, kind == REF_INVOKE_STATIC)) return false;
    if (method->flags & METHOD_POLYMORPHIC && method->access & ACC_PUBLIC) /* only a call site can be linked to these */
        return exception_throw(t, EXC_NoSuchMethodError, "method resolution failed");
    if (kind == REF_INVOKE_SPECIAL && !method_is_constructor(method) && !(method->flags & METHOD_POLYMORPHIC) &&
        !(method = lookup_select_special(t, request->named, method)))
        return false;
    return class_link(t, request->named) &&
           member_name_set_call(t, member, method, request->named,
                                kind == REF_INVOKE_VIRTUAL || kind == REF_INVOKE_INTERFACE);
}

/* The class library checks access to a field itself. */
static bool resolve_as_field(Thread *t, Handle member, const Request *request) {
    const Field *field = resolve_field_in(t, NULL, request->named, request->name, request->descriptor);
    if (!field || !class_link(t, request->named)) return false;
    member_name_set_field(handle_get(member), field, request->kind >= REF_PUT_FIELD);
    return true;
}

static Handle resolve(Thread *t, Handle unused, Handle member, Handle caller, jint lookup_mode, jboolean speculative) {
    const Object *object = handle_get(member);
    if (object_get_ref(object, known.member_method)) return member;
    const Object *owner = object_get_ref(object, known.member_class),
                 *name_string = object_get_ref(object, known.member_name);
    const Object *type = object_get_ref(object, known.member_type);
    if (!owner || !name_string || !type) {
        exception_throw(t, EXC_IllegalArgumentException, "nothing to resolve");
        return NULL;
    }
    SCOPED_SYMBOL name = string_to_symbol(name_string);
    SCOPED_SYMBOL descriptor = descriptor_of(type);
    Class *named = mirror_class(owner);
    Request request = {caller && !(lookup_mode & LOOKUP_UNCONDITIONAL) ? class_of_handle(caller) : NULL,
                       named->layout >= LAYOUT_PRIMITIVE_ARRAY ? known.Object : named, name, descriptor,
                       member_name_kind(object)};
    bool is_field = member_name_flags(object) & MEMBER_IS_FIELD;
    if (request.caller && !class_is_primitive(class_element(named)) && !access_check_class(t, request.caller, named))
        return NULL;
    if ((is_field ? resolve_as_field : resolve_as_method)(t, member, &request)) return member;
    if (speculative && object_is_instance(t->exception, known.LinkageError)) t->exception = NULL;
    return NULL;
}

static jlong vm_index(Thread *t, Handle unused, Handle member) {
    return FIELD(int64_t, handle_get(member), known.member_vm_index);
}

static Handle static_field_base(Thread *t, Handle unused, Handle member) {
    return handle_new(t, object_get_ref(handle_get(member), known.member_class));
}

/* For the class library's own assertions. */
static Handle get_member_vm_info(Thread *t, Handle unused, Handle member) {
    Handle info = native_new_array(t, known.Object, 2);
    if (!info || !native_set_element(t, info, 0, box_new(t, 'J', LONG_VALUE(vm_index(t, NULL, member))))) return NULL;
    const Object *object = handle_get(member);
    array_set_ref(handle_get(info), 1,
                  member_name_flags(object) & MEMBER_IS_FIELD ? object_get_ref(object, known.member_class) : object);
    return info;
}

/* Also for assertions, which compare the VM's constants with Java's until one has no name. We list none. */
static jint get_named_constant(Thread *t, Handle unused, jint which, Handle name) { return 0; }

static void set_call_site_target(Thread *t, Handle unused, Handle site, Handle target) {
    const Class *call_site = BOOT_CLASS(t, "java/lang/invoke/CallSite");
    if (call_site) object_set_ref(handle_get(site), BOOT_FIELD(call_site, "target"), handle_get(target));
}

#define MEMBER "Ljava/lang/invoke/MemberName;"
#define SITE_AND_TARGET "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V"

static const Native natives[] = {
    {"registerNatives", "()V", native_do_nothing},
    {"init", "(" MEMBER "Ljava/lang/Object;)V", init},
    {"expand", "(" MEMBER ")V", expand},
    {"resolve", "(" MEMBER "Ljava/lang/Class;IZ)" MEMBER, resolve},
    {"objectFieldOffset", "(" MEMBER ")J", vm_index},
    {"staticFieldOffset", "(" MEMBER ")J", vm_index},
    {"staticFieldBase", "(" MEMBER ")Ljava/lang/Object;", static_field_base},
    {"getMemberVMInfo", "(" MEMBER ")Ljava/lang/Object;", get_member_vm_info},
    {"getNamedCon", "(I[Ljava/lang/Object;)I", get_named_constant},
    {"setCallSiteTargetNormal", SITE_AND_TARGET, set_call_site_target},
    {"setCallSiteTargetVolatile", SITE_AND_TARGET, set_call_site_target},
    /* No code depends on a call site's target, so there is nothing to clear. */
    {"clearCallSiteContext", "(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V", native_do_nothing},
    {0},
};
BUILTINS(method_handle_natives, "java/lang/invoke/MethodHandleNatives", natives, NULL);

/* Only reflection and JNI get as far as the body of one of these. */
static void refuse_reflective_call(Thread *t) {
    exception_throw(t, EXC_UnsupportedOperationException, "MethodHandle.%s cannot be invoked reflectively",
                    frame_method(t->frame)->name->text);
}

static const Native method_handle_bodies[] = {
    {"invoke", "([Ljava/lang/Object;)Ljava/lang/Object;", refuse_reflective_call},
    {"invokeExact", "([Ljava/lang/Object;)Ljava/lang/Object;", refuse_reflective_call},
    {0},
};
BUILTINS(method_handle_bodies, "java/lang/invoke/MethodHandle", method_handle_bodies, NULL);
