/* fuzz_class_file.c: any bytes go through the format check; those that pass, through the readers that trust it and the
 * verifier; and those that verify, through the analysis behind NullPointerException's messages. */
#include "vm/classfile/bytecode.h"
#include "vm/classfile/format_check.h"
#include "vm/classfile/null_message.h"
#include "vm/classfile/verifier.h"

#include <stdlib.h>

enum { MAX_EXPLAINED_BYTES = 200 };

/* A made-up world in which a class is the text of its name, whose first letter decides all else. */
static uint8_t letter(const void *klass) { return *(const uint8_t *)klass; }
static void *load(void *context, Bytes name) { return *name.data == 'X' ? NULL : (void *)name.data; }
static bool is_interface(void *klass) { return letter(klass) == 'I'; }
static bool is_subclass(void *sub, void *super) { return letter(sub) <= letter(super); }
static bool has_superclass_named(void *context, Bytes name) { return *name.data == 'j'; }
static bool is_protected(void *context, void *superclass, Bytes name, Bytes descriptor) { return *name.data == 'c'; }

static char *text_of(const ClassFile *file, uint16_t index) {
    Bytes text = classfile_utf8(file, index);
    return checked_format("%.*s", (int)text.length, text.data);
}

static void read_methods(const ClassFile *file, bool verified) {
    ClassFileMember method = {.next = file->methods};
    for (uint32_t i = 0; i < file->method_count; i++) {
        method = classfile_member(file, method.next);
        AUTO_FREE char *descriptor = text_of(file, method.descriptor);
        NullSite site = {file, "Fuzzed", descriptor, classfile_code(file, method.attributes),
                         method.access & ACC_STATIC};
        classfile_line_number(file, &site.code, 1);
        classfile_has_annotation(file, classfile_attribute(file, method.attributes, "RuntimeVisibleAnnotations"),
                                 "LA;");
        Bytecode instruction;
        for (uint32_t bci = 0; verified && bci < MAX_EXPLAINED_BYTES && bytecode_decode(&site.code, bci, &instruction);
             bci += instruction.length)
            free(null_message(&site, bci));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes bytes = {data, size};
    AUTO_FREE char *fault = NULL;
    bool well_formed = format_check(bytes, &(FormatRules){.lenient_names = size % 2}, &fault) == FORMAT_OK;
    if (well_formed == (fault != NULL)) abort();
    if (!well_formed) return 0;

    SCRATCH_ARENA(arena);
    ClassFile file = classfile_index(&arena, bytes);
    classfile_lists_class(&file, classfile_attribute(&file, file.attributes, "NestMembers"), "A");
    classfile_lists_class(&file, classfile_attribute(&file, file.attributes, "PermittedSubclasses"), "A");
    Bytes name = classfile_class_name(&file, file.this_class);
    VerifierHost host = {NULL, name, load, is_interface, is_subclass, has_superclass_named, is_protected};
    AUTO_FREE char *message = NULL;
    read_methods(&file, verifier_check(&file, &host, &message) == VERIFY_OK);
    return 0;
}
