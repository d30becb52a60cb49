/* redefinition.c: RedefineClasses and RetransformClasses. Every class of a call is revised, which may run Java, before
 * any revision is installed, which cannot fail. So all of them change at once, or none does. */
#include "vm/classfile/format_check.h"
#include "vm/core/exception.h"
#include "vm/core/options.h"
#include "vm/core/revision.h"
#include "vm/exec/redefine.h"
#include "vm/jvmti/breakpoints.h"
#include "vm/jvmti/class_hook.h"
#include "vm/jvmti/class_shape.h"
#include "vm/jvmti/events.h"
#include "vm/loader/class_block.h"
#include "vm/loader/class_init.h"
#include "vm/loader/class_revision.h"
#include "vm/loader/loader.h"

typedef struct {
    Class *klass;
    Bytes given;     /* absent in a retransformation */
    Class *revision; /* NULL if the class file stays as it is */
} Change;

static Bytes file_of(const Class *version) { return (Bytes){version->file.bytes, version->file.length}; }

/* What a retransformation starts from. */
static Bytes untransformed_or(Bytes untransformed, Bytes bytes) { return untransformed.data ? untransformed : bytes; }

static jvmtiError check_format(const Class *klass, Bytes bytes) {
    AUTO_FREE char *message = NULL;
    FormatRules rules = {.name = klass->name->text,
                         .preview_enabled = options.enable_preview,
                         .lenient_names = loader_has_lenient_names(klass->loader)};
    switch (format_check(bytes, &rules, &message)) {
    case FORMAT_OK: return JVMTI_ERROR_NONE;
    case FORMAT_UNSUPPORTED_VERSION: return JVMTI_ERROR_UNSUPPORTED_VERSION;
    case FORMAT_OTHER_CLASS: return JVMTI_ERROR_NAMES_DONT_MATCH;
    default: return JVMTI_ERROR_INVALID_CLASS_FORMAT;
    }
}

static jvmtiError linking_error(const Thread *t) {
    return exception_pending_is(t, EXC_OutOfMemoryError) ? JVMTI_ERROR_OUT_OF_MEMORY : JVMTI_ERROR_FAILS_VERIFICATION;
}

static jvmtiError make_revision(Thread *t, Change *change, Bytes bytes, Bytes untransformed) {
    TRY(check_format(change->klass, bytes));
    SCRATCH_ARENA(scratch);
    ClassFile file = classfile_index(&scratch, bytes);
    TRY(class_shape_compare(change->klass, &file));
    change->revision = class_revision_new(t, change->klass, &file, untransformed);
    return change->revision ? JVMTI_ERROR_NONE : linking_error(t);
}

static jvmtiError revise(Thread *t, Change *change) {
    CALLBACK_SCOPE(t, false);
    if (!class_link(t, change->klass)) return linking_error(t);
    REQUIRE(redefine_is_possible(change->klass), UNMODIFIABLE_CLASS);
    const Class *newest = class_newest(change->klass);
    Bytes base = untransformed_or(newest->untransformed, file_of(newest));
    Bytes given = change->given.data ? change->given : base;
    ON_SCOPE_EXIT(rewriting_free) Rewriting rewriting = {0};
    class_hook_post_again(t, change->klass, !change->given.data, given, &rewriting);
    Bytes bytes = rewriting.bytes.data ? rewriting.bytes : given;
    if (bytes_equal(bytes, file_of(newest)) && bytes_equal(untransformed_or(rewriting.untransformed, bytes), base))
        return JVMTI_ERROR_NONE;
    return make_revision(t, change, bytes, rewriting.untransformed);
}

static jvmtiError revise_all(Change *changes, jint count) {
    for (jint i = 0; i < count; i++) TRY(revise(current_thread, &changes[i]));
    for (jint i = 0; i < count; i++) REQUIRE(!changes[i].revision || redefine_fits(changes[i].revision), INTERNAL);
    return JVMTI_ERROR_NONE;
}

static jvmtiError change_all(Change *changes, jint count) {
    jvmtiError error = revise_all(changes, count);
    for (Change *change = changes; change < changes + count; change++) {
        if (!error) breakpoints_clear_in(change->klass);
        if (change->revision) (error ? class_block_free : redefine_install)(change->revision);
    }
    return error;
}

static jvmtiError check_call(jint count, const void *list) {
    REQUIRE_LIVE();
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    return list ? JVMTI_ERROR_NONE : JVMTI_ERROR_NULL_POINTER;
}

static jvmtiError modifiable_class(jclass mirror, Class **klass) {
    TRY(env_class(mirror, klass));
    REQUIRE(redefine_is_possible(*klass), UNMODIFIABLE_CLASS);
    return (*klass)->state == CLASS_FAILED ? JVMTI_ERROR_INVALID_CLASS : JVMTI_ERROR_NONE;
}

jvmtiError jvmti_RedefineClasses(jvmtiEnv *jvmti, jint count, const jvmtiClassDefinition *definitions) {
    REQUIRE_CAPABILITY(jvmti, can_redefine_classes);
    TRY(check_call(count, definitions));
    AUTO_FREE Change *changes = RESULT_ARRAY(Change, count);
    for (jint i = 0; i < count; i++) {
        TRY(modifiable_class(definitions[i].klass, &changes[i].klass));
        REQUIRE(definitions[i].class_bytes, NULL_POINTER);
        changes[i].given = (Bytes){definitions[i].class_bytes, MAX(definitions[i].class_byte_count, 0)};
    }
    return change_all(changes, count);
}

jvmtiError jvmti_RetransformClasses(jvmtiEnv *jvmti, jint count, const jclass *mirrors) {
    REQUIRE_CAPABILITY(jvmti, can_retransform_classes);
    TRY(check_call(count, mirrors));
    AUTO_FREE Change *changes = RESULT_ARRAY(Change, count);
    for (jint i = 0; i < count; i++) TRY(modifiable_class(mirrors[i], &changes[i].klass));
    return change_all(changes, count);
}
