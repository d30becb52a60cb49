/* preload.c: see preload.h. */
#include "faults/sweep/preload.h"

#include <string.h>

#include "faults/jvm.h"
#include "faults/sweep/extensions.h"
#include "faults/sweep/ledger.h"
#include "faults/sweep/settings.h"

/* Beyond this a second survey costs more than the trials save. */
enum { MOST_SURVEY_WORK = 5 * 1000 * 1000 };

void preload_note_class(jclass class) {
    jobject loader = NULL;
    AUTO_DEALLOCATE char *signature = NULL;
    (*jvmti)->GetClassLoader(jvmti, class, &loader);
    if (loader || (*jvmti)->GetClassSignature(jvmti, class, &signature, NULL) != JVMTI_ERROR_NONE) return;
    size_t length = strlen(signature) - strlen("L;");
    if (ledger->class_names_bytes + length >= CLASS_NAMES_BYTES) return;
    memcpy(ledger->class_names + ledger->class_names_bytes, signature + 1, length);
    ledger->class_names_bytes += length + 1;
}

bool preload_classes(void) {
    if (settings.regions[REGION_METASPACE] || settings.regions[REGION_PERMGEN]) return false;
    int64_t work = 0;
    for (const Baseline *baseline = ledger->baselines; baseline->work; baseline++) work += baseline->work;
    if (work > MOST_SURVEY_WORK) return false;
    for (size_t at = 0; at < ledger->class_names_bytes; at += strlen(ledger->class_names + at) + 1)
        extensions.link_boot_class(jvmti, ledger->class_names + at);
    return ledger->class_names_bytes > 0;
}
