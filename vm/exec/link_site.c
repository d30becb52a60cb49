#include "vm/exec/link_site.h"

#include "vm/classfile/bytecode.h"
#include "vm/core/exception.h"
#include "vm/core/known.h"
#include "vm/core/revision.h"
#include "vm/exec/code.h"
#include "vm/exec/dynamic.h"
#include "vm/exec/intrinsics.h"
#include "vm/exec/probe.h"
#include "vm/loader/array_class.h"
#include "vm/loader/class_init.h"
#include "vm/loader/fork_notes.h"
#include "vm/loader/member_lookup.h"
#include "vm/loader/resolve.h"

typedef struct {
    Thread *t;
    Frame *frame;
    Insn *insn;
    Class *from;
    Opcode opcode;
    uint16_t index;
} Site;

/* `needed` is a class whose initialisation other threads must still wait for, or NULL. Those that run one of its static
 * methods have waited already. */
static Handler become(const Site *site, RegisterOp op, const Class *needed) {
    if (!needed || needed->state == CLASS_INITIALIZED ||
        (needed == site->from && method_is_static(frame_method(site->frame))))
        code_set_op(site->frame->code, site->insn, op);
    return op_handler(op, site->insn);
}

static Handler done_here(void) { return op_handler(R_NOP, NULL); }

static bool check_final_write(const Site *site, const Field *field) {
    const Method *writer = frame_method(site->frame);
    bool is_static = field->access & ACC_STATIC;
    const Symbol *initializer = is_static ? SYMBOL("<clinit>") : SYMBOL("<init>");
    bool foreign = field->owner != class_original(site->from);
    if (!foreign && (writer->name == initializer || site->from->file.major < 53)) return true;
    AUTO_FREE char *owner = class_external_name(field->owner);
    AUTO_FREE char *from = class_external_name(site->from);
    AUTO_FREE char *culprit =
        foreign ? checked_format("class (%s) than the field's declaring class", from)
                : checked_format("method (%s) than the initializer method %s ", writer->name->text, initializer->text);
    return exception_throw(site->t, EXC_IllegalAccessError,
                           "Update to %s final field %s.%s attempted from a different %s",
                           is_static ? "static" : "non-static", owner, field->name->text, culprit);
}

static bool check_field_use(const Site *site, const Field *field, bool is_static, bool stores) {
    if (!(field->access & ACC_STATIC) != is_static)
        return !(stores && field->access & ACC_FINAL) || check_final_write(site, field);
    AUTO_FREE char *owner = class_external_name(
        resolve_class_if_done(site->from, classfile_member_ref(&site->from->file, site->index).owner));
    return exception_throw(site->t, EXC_IncompatibleClassChangeError, "Expected %s field %s.%s",
                           is_static ? "static" : "non-static", owner, field->name->text);
}

static Handler link_field(const Site *site) {
    bool is_static = site->opcode <= OP_putstatic, stores = site->opcode == OP_putstatic || site->opcode == OP_putfield;
    const Field *field = resolve_field(site->t, site->from, site->index);
    if (!field || !check_field_use(site, field, is_static, stores)) return NULL;
    Storage storage = storage_of(field->type);
    if (!is_static) {
        site->insn->address = field->offset;
        return become(site, (stores ? R_PUT_FIELD_BOOLEAN : R_GET_FIELD_BOOLEAN) + storage, NULL);
    }
    if (!class_initialize(site->t, field->owner)) return NULL;
    if (field->offset > UINT16_MAX) { /* too far for an operand */
        Value *value = &site->frame->registers[site->insn->a];
        if (stores)
            object_store(class_mirror(field->owner), field->offset, field->type, *value);
        else
            *value = object_load(class_mirror(field->owner), field->offset, field->type);
        return done_here();
    }
    site->insn->b = field->offset;
    site->insn->address = low_from(field->owner->mirror);
    return become(site, (stores ? R_PUT_STATIC_BOOLEAN : R_GET_STATIC_BOOLEAN) + storage, field->owner);
}

static Handler link_new(const Site *site, Class *klass) {
    if (klass->access & (ACC_ABSTRACT | ACC_INTERFACE)) {
        AUTO_FREE char *name = class_external_name(klass);
        exception_throw(site->t, EXC_InstantiationError, "%s", name);
        return NULL;
    }
    return class_initialize(site->t, klass) ? become(site, R_NEW, klass) : NULL;
}

static Handler link_class_use(const Site *site) {
    bool tests = site->opcode == OP_checkcast || site->opcode == OP_instanceof;
    /* Null resolves nothing. */
    if (tests && !site->frame->registers[site->insn->b].l && !resolve_class_if_done(site->from, site->index)) {
        if (site->opcode == OP_instanceof) site->frame->registers[site->insn->a] = INT_VALUE(0);
        return done_here();
    }
    Class *klass = resolve_class(site->t, site->from, site->index);
    if (klass && site->opcode == OP_anewarray) klass = array_class_of(site->t, klass);
    if (!klass) return NULL;
    site->insn->address = low_from(klass);
    switch (site->opcode) {
    case OP_new: return link_new(site, klass);
    case OP_anewarray: return become(site, R_NEW_ARRAY, NULL);
    case OP_multianewarray: return become(site, R_NEW_MULTI_ARRAY, NULL);
    default: return become(site, site->opcode == OP_checkcast ? R_CHECK_CAST : R_INSTANCE_OF, NULL);
    }
}

static Handler load_root(const Site *site, Object **root) {
    if (!root) return NULL;
    site->insn->address = low_from(root);
    return become(site, R_LOAD_ROOT, NULL);
}

/* This site in an earlier translation of the method, if it was linked there: a site is bootstrapped only once. */
static const Insn *linked_before(const Site *site) {
    for (const Code *code = site->frame->code; code && code->method->owner == site->from; code = code->replaced)
        for (uint32_t i = 0; i + 1 < code->insn_count; i++)
            if (code->info[i].bci == frame_bci(site->frame) && code->info[i].op == R_LOAD_ROOT &&
                code->info[i + 1].op >= R_CALL_STATIC && code->info[i + 1].op <= R_CALL_DIRECT &&
                code->info[i + 1].bci == code->info[i].bci)
                return &code->insns[i];
    return NULL;
}

/* The instruction loads the appendix, and the next one calls the invoker. Until then, `address` remembers a failure. */
static Handler link_through_java(const Site *site) {
    Insn *insn = site->insn;
    if (resolve_has_failed(insn->address)) {
        resolve_throw_remembered(site->t, insn->address, false);
        return NULL;
    }
    const Insn *earlier = site->frame->code->replaced ? linked_before(site) : NULL;
    DynamicLink link = earlier ? (DynamicLink){low_to(earlier[1].address), low_to(earlier->address)}
                               : dynamic_link_call(site->t, site->from, site->index);
    if (!link.invoker) {
        resolve_remember_failure(site->t, site->from, &insn->address);
        return NULL;
    }
    if (frame_info(site->frame)->op == R_LOAD_ROOT) return op_handler(R_LOAD_ROOT, insn); /* another thread was first */
    insn[1].address = low_from(link.invoker);
    return load_root(site, link.appendix);
}

static const Object *receiver_of(const Site *site) {
    return site->frame->registers[call_operands(site->insn)->first[0]].l;
}

static Method *special_target(const Site *site, Class *named, Method *method) {
    if (method_is_constructor(method)) return method;
    bool names_superclass =
        !class_is_interface(named) && named != class_original(site->from) && class_is_subtype(site->from, named);
    return lookup_select_special(site->t, names_superclass ? site->from->super : named, method);
}

static Handler call_exactly(const Site *site, Method *method) {
    const Class *needed = method_is_static(method) ? method->owner : NULL;
    site->insn->address = low_from(method);
    site->insn->b = intrinsic_number(method);
    if (method->flags & METHOD_POLYMORPHIC) return become(site, R_CALL_POLYMORPHIC, NULL);
    if (site->insn->b) return become(site, R_CALL_INTRINSIC, needed);
    if (method->owner == known.Object && method_is_constructor(method) && !probe_needs_frame(method))
        return become(site, R_CALL_OBJECT_INIT, NULL);
    return become(site, method_is_static(method) ? R_CALL_STATIC : R_CALL_DIRECT, needed);
}

/* The verifier lets any object pass for an interface. */
static bool check_interface_receiver(const Site *site, const Class *named) {
    const Object *receiver = receiver_of(site);
    return !receiver || object_is_instance(receiver, named) ||
           lookup_throw_not_implemented(site->t, object_class(receiver), named);
}

/* invokestatic and invokespecial take a constant of either kind, which must then suit the class that it names. */
static bool check_constant_kind(const Site *site) {
    Class *from = site->from;
    MemberRef ref = classfile_member_ref(&from->file, site->index);
    const Class *named = resolve_class(site->t, from, ref.owner);
    if (!named) return false;
    if (class_is_interface(named) == (classfile_tag(&from->file, site->index) == CONSTANT_INTERFACE_METHOD))
        return true;
    AUTO_FREE char *name =
        method_external_name(named, class_symbol(from, ref.name), class_symbol(from, ref.descriptor));
    return exception_throw(site->t, EXC_IncompatibleClassChangeError, "Method '%s' must be %sMethodref constant", name,
                           class_is_interface(named) ? "Interface" : "");
}

static void expect_receiver(const Site *site) {
    const Object *receiver = receiver_of(site);
    const Class *klass = receiver ? object_class(receiver) : NULL;
    if (klass && (klass->holder->permanent || klass->holder == site->from->holder))
        call_expect_receiver(site->insn, klass);
}

static Handler link_call(const Site *site) {
    if ((site->opcode == OP_invokestatic || site->opcode == OP_invokespecial) && !check_constant_kind(site))
        return NULL;
    Method *method = resolve_method(site->t, site->from, site->index);
    if (!method) return NULL;
    Class *named = resolve_class_if_done(site->from, classfile_member_ref(&site->from->file, site->index).owner);
    if (!resolve_check_static(site->t, named, method, site->opcode == OP_invokestatic)) return NULL;
    if (method->flags & METHOD_POLYMORPHIC && method->access & ACC_PUBLIC) return link_through_java(site);
    if (site->opcode == OP_invokestatic && !class_initialize(site->t, method->owner)) return NULL;
    if (site->opcode == OP_invokeinterface && !check_interface_receiver(site, named)) return NULL;
    if (site->opcode == OP_invokespecial)
        return (method = special_target(site, named, method)) ? call_exactly(site, method) : NULL;
    /* Selection is also what checks the receiver of an interface's private method. */
    if (method_is_static(method) || (lookup_is_final(method) && !class_is_interface(method->owner)))
        return call_exactly(site, method);
    site->insn->address = low_from(method);
    site->insn->b = method->vtable_index;
    expect_receiver(site);
    return become(site, method->vtable_index == site->insn->b ? R_CALL_VIRTUAL : R_CALL_INTERFACE, NULL);
}

static Handler link_instruction(Thread *t) {
    const Method *method = frame_method(t->frame);
    fork_notes_add_method(method);
    CodeAttribute code = method_bytecode(method);
    Bytecode op;
    bytecode_decode(&code, frame_bci(t->frame), &op);
    Site site = {t, t->frame, t->frame->pc, method->owner, op.opcode, op.operand};
    switch (op.opcode) {
    case OP_ldc ... OP_ldc2_w: return load_root(&site, dynamic_constant(t, site.from, site.index));
    case OP_getstatic ... OP_putfield: return link_field(&site);
    case OP_invokevirtual ... OP_invokeinterface: return link_call(&site);
    case OP_invokedynamic: return link_through_java(&site);
    default: return link_class_use(&site);
    }
}

Handler link_site(Thread *t) {
    Frame *outer = t->linking_frame;
    t->linking_frame = t->frame;
    Handler handler = link_instruction(t);
    t->linking_frame = outer;
    return handler;
}
