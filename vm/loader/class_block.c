#include "vm/loader/class_block.h"

#include "vm/classfile/descriptor.h"
#include "vm/loader/class_layout.h"
#include "vm/memory/metaspace.h"

#include <string.h>

Code unprepared_code = {.frame_bytes = UINT32_MAX};

static uint32_t add_interface(Class **list, uint32_t count, Class *interface) {
    for (uint32_t i = 0; i < count; i++)
        if (list[i] == interface) return count;
    list[count] = interface;
    return count + 1;
}

static uint32_t collect_interfaces(Arena *scratch, const ClassPlan *plan, Class ***list) {
    uint32_t count = plan->interface_count, most = count + (plan->super ? plan->super->interface_count : 0);
    for (uint32_t i = 0; i < plan->interface_count; i++) most += plan->interfaces[i]->interface_count;
    *list = ARENA_NEW(scratch, Class *, most);
    for (uint32_t i = 0; i < count; i++) (*list)[i] = plan->interfaces[i];
    for (uint32_t i = 0; i <= plan->interface_count; i++) {
        const Class *source = i < plan->interface_count ? plan->interfaces[i] : plan->super;
        for (uint32_t k = 0; source && k < source->interface_count; k++)
            count = add_interface(*list, count, source->interfaces[k]);
    }
    return count;
}

static void *carve(char **cursor, size_t bytes) {
    *cursor += ALIGN_UP(bytes, 8);
    return *cursor - ALIGN_UP(bytes, 8);
}

/* Lays the parts out from address `start`, and returns where they end. */
static char *carve_parts(Class *klass, char *start, const ClassPlan *plan) {
    const ClassFile *file = &klass->file;
    char *cursor = start;
    uint32_t inherited = plan->super ? plan->super->vtable_length : 0;
    carve(&cursor, sizeof(Class) + (inherited + (class_is_interface(klass) ? 0 : file->method_count)) * sizeof(LowPtr));
    klass->reference_runs = carve(&cursor, class_layout_max_runs(plan->super) * sizeof(ReferenceRun));
    klass->interfaces = carve(&cursor, klass->interface_count * sizeof(Class *));
    klass->fields = carve(&cursor, class_members_bytes(file->field_count, sizeof(Field)));
    klass->methods = carve(&cursor, class_members_bytes(file->method_count, sizeof(Method)));
    klass->constants = carve(&cursor, file->constant_count * sizeof(LowPtr));
    klass->file.constants = carve(&cursor, file->constant_count * sizeof(uint32_t));
    if (!plan->from_image) klass->file.bytes = carve(&cursor, file->length);
    if (plan->untransformed.data)
        klass->untransformed = (Bytes){carve(&cursor, plan->untransformed.length), plan->untransformed.length};
    return cursor;
}

static MetaspaceRequest request_for(const Class *klass, const void *start) {
    return (MetaspaceRequest){.bytes = klass->block_bytes,
                              .class_space_bytes = (const char *)klass->reference_runs - (const char *)start,
                              .is_definition = klass->file.length,
                              .from_image = klass->from_image};
}

static void read_fields(Class *klass) {
    uint32_t offset = klass->file.fields;
    for (uint32_t i = 0; i < klass->file.field_count; i++) {
        ClassFileMember member = classfile_member(&klass->file, offset);
        Symbol *descriptor = class_symbol(klass, member.descriptor);
        klass->fields[i] = (Field){.owner = klass,
                                   .name = class_symbol(klass, member.name),
                                   .descriptor = descriptor,
                                   .attributes = member.attributes,
                                   .access = member.access & FIELD_MODIFIERS,
                                   .type = descriptor_type(descriptor->text)};
        offset = member.next;
    }
}

static uint8_t annotation_flags(const ClassFile *file, uint32_t attributes) {
    static const struct {
        const char *type;
        uint8_t flags;
    } annotations[] = {
        {"Ljdk/internal/reflect/CallerSensitive;", METHOD_CALLER_SENSITIVE},
        {"Ljdk/internal/vm/annotation/Hidden;", METHOD_HIDDEN},
        {"Ljdk/internal/vm/annotation/ReservedStackAccess;", METHOD_RESERVED_STACK},
        {"Ljava/lang/invoke/LambdaForm$Compiled;", METHOD_LAMBDA_FORM},
        {"Ljava/lang/invoke/MethodHandle$PolymorphicSignature;", METHOD_POLYMORPHIC},
        {"Ljdk/internal/misc/ScopedMemoryAccess$Scoped;", METHOD_SCOPED},
    };
    Bytes visible = classfile_attribute(file, attributes, "RuntimeVisibleAnnotations");
    uint8_t flags = 0;
    for (size_t i = 0; visible.data && i < COUNT_OF(annotations); i++)
        if (classfile_has_annotation(file, visible, annotations[i].type)) flags |= annotations[i].flags;
    return flags;
}

static void read_methods(Class *klass, bool vm_annotations) {
    uint32_t offset = klass->file.methods;
    for (uint32_t i = 0; i < klass->file.method_count; i++) {
        ClassFileMember member = classfile_member(&klass->file, offset);
        Method *method = &klass->methods[i];
        *method = (Method){.code = &unprepared_code,
                           .owner = klass,
                           .name = class_symbol(klass, member.name),
                           .descriptor = class_symbol(klass, member.descriptor),
                           .attributes = member.attributes,
                           .vtable_index = NO_VTABLE_INDEX,
                           .access = member.access & METHOD_MODIFIERS,
                           .flags = vm_annotations ? annotation_flags(&klass->file, member.attributes) : 0};
        /* Old class files may give an initialiser any flags. */
        if (method->name == SYMBOL("<clinit>")) method->access = ACC_STATIC;
        method->argument_count = !method_is_static(method);
        const char *p = method->descriptor->text + 1;
        for (; *p != ')'; p = descriptor_skip(p)) method->argument_count++;
        method->result_type = descriptor_type(p + 1);
        if (class_is_interface(klass) && !(method->access & (ACC_STATIC | ACC_ABSTRACT)))
            klass->has_default_methods = true;
        offset = member.next;
    }
}

static void inherit(Class *klass) {
    const Class *super = klass->super;
    if (super) {
        klass->layout = super->layout;
        klass->strength = super->strength;
        klass->has_finalizer = super->has_finalizer;
        klass->vtable_length = super->vtable_length;
        memcpy(klass->vtable, super->vtable, super->vtable_length * sizeof(LowPtr));
        memcpy(klass->display, super->display, DISPLAY_DEPTH * sizeof(LowPtr));
        bool by_depth = !class_is_interface(klass) && klass->name->text[0] != '[';
        klass->display_slot = by_depth ? MIN(super->display_slot + 1, DISPLAY_DEPTH) : DISPLAY_DEPTH;
    }
    klass->display[klass->display_slot] = low_from(klass);
}

/* A Class that lies nowhere yet, and whose `interfaces` are in the arena. */
static Class outline_of(Arena *scratch, const ClassPlan *plan, MetaspaceRequest *request) {
    Class **interfaces;
    Class outline = {.type = 'L',
                     .holder = plan->holder,
                     .super = plan->super,
                     .loader = plan->loader,
                     .direct_interface_count = plan->interface_count,
                     .interface_count = collect_interfaces(scratch, plan, &interfaces),
                     .from_image = plan->from_image};
    if (plan->file) outline.file = *plan->file;
    outline.access = classfile_class_access(&outline.file, outline.file.access);
    char *const anywhere = (char *)&outline;
    outline.block_bytes = carve_parts(&outline, anywhere, plan) - anywhere;
    *request = request_for(&outline, anywhere);
    outline.interfaces = interfaces;
    return outline;
}

static Class *fill(Class *klass, const Class *outline, const ClassPlan *plan) {
    *klass = *outline;
    carve_parts(klass, (char *)klass, plan);
    klass->name = symbol_retain(plan->name);
    if (klass->holder == boot_loader) symbol_pin(klass->name);
    memcpy(klass->interfaces, outline->interfaces, klass->interface_count * sizeof(Class *));
    inherit(klass);
    if (!plan->file) return klass;
    memcpy(klass->file.constants, plan->file->constants, plan->file->constant_count * sizeof(uint32_t));
    if (!plan->from_image) memcpy((void *)klass->file.bytes, plan->file->bytes, plan->file->length);
    if (plan->untransformed.data)
        memcpy((void *)klass->untransformed.data, plan->untransformed.data, plan->untransformed.length);
    read_fields(klass);
    read_methods(klass, plan->vm_annotations);
    class_index_members(klass);
    class_layout_instance(klass);
    return klass;
}

Class *class_block_new(Thread *t, const ClassPlan *plan) {
    SCRATCH_ARENA(scratch);
    MetaspaceRequest request;
    Class outline = outline_of(&scratch, plan, &request);
    Class *klass = metaspace_alloc(t, plan->holder, request);
    return klass ? fill(klass, &outline, plan) : NULL;
}

Class *class_block_draft(const ClassPlan *plan) {
    SCRATCH_ARENA(scratch);
    MetaspaceRequest request;
    Class outline = outline_of(&scratch, plan, &request);
    return fill(lowmem_alloc(request.bytes), &outline, plan);
}

bool class_block_charge(Thread *t, Class *draft) {
    return metaspace_charge(t, draft->holder, request_for(draft, draft));
}

void class_block_publish(Class *klass) {
    klass->next = klass->holder->classes;
    klass->holder->classes = klass;
}

void class_block_free(Class *klass) {
    for (uint32_t i = 1; i < klass->file.constant_count; i++)
        if (klass->constants[i] && classfile_tag(&klass->file, i) == CONSTANT_UTF8)
            symbol_release(low_to(klass->constants[i]));
    symbol_release(klass->name);
    metaspace_free(klass->holder, klass, request_for(klass, klass));
}
