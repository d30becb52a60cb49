#include "vm/loader/class_verify.h"

#include "vm/classfile/verifier.h"
#include "vm/core/exception.h"
#include "vm/core/options.h"
#include "vm/core/revision.h"
#include "vm/loader/access.h"
#include "vm/loader/loader.h"
#include "vm/loader/member_lookup.h"

bool (*class_verify_by_inference)(Thread *t, Class *klass);

typedef struct {
    Thread *thread;
    Class *klass;
} Subject;

static Symbol *find_symbol(Bytes text) { return symbol_find((const char *)text.data, text.length); }

static void *load(void *context, Bytes text) {
    const Subject *subject = context;
    SCOPED_SYMBOL name = symbol_of_bytes(text);
    return name == subject->klass->name ? subject->klass : loader_load(subject->thread, subject->klass->loader, name);
}

static bool is_interface(void *klass) { return class_is_interface(klass); }
static bool is_subclass(void *sub, void *super) { return !class_is_interface(super) && class_is_subtype(sub, super); }

static bool has_superclass_named(void *context, Bytes name) {
    for (const Class *super = ((const Subject *)context)->klass->super; super; super = super->super)
        if (bytes_equal(symbol_bytes(super->name), name)) return true;
    return false;
}

static bool is_protected(void *context, void *superclass, Bytes name_text, Bytes descriptor_text) {
    Class *klass = ((const Subject *)context)->klass;
    const Symbol *name = find_symbol(name_text), *descriptor = find_symbol(descriptor_text);
    if (!name || !descriptor || !is_subclass(klass, superclass)) return false;
    if (descriptor->text[0] == '(') {
        const Method *method = lookup_method(superclass, name, descriptor);
        return method && method->access & ACC_PROTECTED && !access_same_package(klass, method->owner);
    }
    const Field *field = lookup_field(superclass, name, descriptor);
    return field && field->access & ACC_PROTECTED && !access_same_package(klass, field->owner);
}

/* As on HotSpot, whatever the boot loader defines is trusted. So is the rest of the JDK's image, but no revision. */
static bool needs_verification(const Class *klass) {
    if (!klass->super || !klass->file.bytes || access_is_unchecked(klass)) return false;
    bool is_trusted = klass->from_image || (klass->loader == boot_loader && !klass->original);
    return is_trusted ? options.verify_local : options.verify_remote;
}

bool class_verify(Thread *t, Class *klass) {
    if (!needs_verification(klass)) return true;
    if (klass->file.major < JAVA_6) return class_verify_by_inference(t, klass);
    VerifierHost host = {&(Subject){t, class_original(klass)},
                         symbol_bytes(klass->name),
                         load,
                         is_interface,
                         is_subclass,
                         has_superclass_named,
                         is_protected};
    AUTO_FREE char *message = NULL;
    VerifyVerdict verdict = verifier_check(&klass->file, &host, &message);
    if (verdict == VERIFY_OK || verdict == VERIFY_LOAD_FAILED) return verdict == VERIFY_OK;
    /* Stack maps were optional in Java 6 (JVMS 4.10). If both ways fail, HotSpot mixes their verdicts like this. */
    if (klass->file.major == JAVA_6 && verdict != VERIFY_MALFORMED_STACK_MAP) {
        if (class_verify_by_inference(t, klass)) return true;
        if (!exception_pending_is(t, EXC_VerifyError) && !exception_pending_is(t, EXC_ClassFormatError)) return false;
        verdict = exception_pending_is(t, EXC_VerifyError) ? VERIFY_REJECTED : VERIFY_MALFORMED;
    }
    return exception_throw(t, verdict == VERIFY_REJECTED ? EXC_VerifyError : EXC_ClassFormatError, "%s", message);
}
