/* ledger.c: see ledger.h. */
#include "faults/sweep/ledger.h"

#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "faults/events.h"

Ledger *ledger;

bool ledger_open(void) {
    ledger = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return ledger != MAP_FAILED;
}

/* JSON takes no half of a character. */
static void drop_last_character(char *text) {
    size_t length = strlen(text);
    while (length && (text[--length] & 0xC0) == 0x80) continue;
    text[length] = '\0';
}

void ledger_find(FindingKind kind, const char *format, ...) {
    if (ledger->outcome.found >> kind & 1) return;
    ledger->outcome.found |= 1 << kind;
    char *detail = ledger->outcome.details[kind];
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(detail, DETAIL_BYTES, format, arguments) >= DETAIL_BYTES) drop_last_character(detail);
    va_end(arguments);
}

void ledger_give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    events_write(EVENT_PROBLEM, json_pack("{so?}", "reason", json_vsprintf(format, arguments)));
    va_end(arguments);
    ledger->broken = true;
    _exit(1);
}
