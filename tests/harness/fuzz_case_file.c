/* Any bytes either load or are reported, and a case that loads stays sound under its overrides. */
#include "harness/cases/case.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *messages;
    if (!messages) messages = fopen("/dev/null", "we");
    Pool pool = {0};
    const CaseFile *file =
        case_file_parse(&pool, "fuzz.yaml", "/", (Bytes){pool_copy_bytes(&pool, data, size), size}, messages);
    const char *name = "builtin";
    Platform platform = {17, {&name, 1, 1}, "serial"};
    if (!file->diag.errors && !file->cases.count) abort();
    FOR_EACH (c, file->cases) {
        if (file->diag.errors) break;
        condition_unmet(&pool, &c->requirement, &platform);
        const Case *changed = case_for_platform(c, &platform);
        FOR_EACH (fault, changed->faults)
            if (!fault->target && !file->diag.errors) abort();
    }
    pool_free(&pool);
    return 0;
}
