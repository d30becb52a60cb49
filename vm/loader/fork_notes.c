#include "vm/loader/fork_notes.h"

#include <string.h>

ForkNotes *fork_notes;

void fork_notes_add_class(const Symbol *name) {
    if (!fork_notes || name->length >= NOTED_NAME_BYTES - fork_notes->name_bytes) return;
    memcpy(fork_notes->names + fork_notes->name_bytes, name->text, name->length + 1);
    fork_notes->name_bytes += name->length + 1;
}

void fork_notes_add_method(const Method *method) {
    static const Method *last;
    if (!fork_notes || !method->owner->predates_fork || method->flags & METHOD_READ_AHEAD || method == last) return;
    last = method;
    if ((size_t)(method - method->owner->methods) >= method->owner->file.method_count) return; /* a copy */
    if (fork_notes->method_count < NOTED_METHODS) fork_notes->methods[fork_notes->method_count++] = low_from(method);
}
