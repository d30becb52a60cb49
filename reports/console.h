/* console.h: a run as it happens. A pass takes one line; anything else says why, and how to see it again.
 * Colour and the progress line appear only on a terminal, and NO_COLOR turns colour off. */
#pragma once

#include "reports/results.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *out_path; /* the output folder, as the user typed it */
    size_t planned, finished, failures;
    bool name_vms, terminal, colour, progress_shown;
} Console;

/* `planned` counts cases times VMs. With several VMs, each line names its own. */
Console console_open(FILE *stream, const char *out_path, size_t planned, size_t vm_count);

/* Redraws the progress line with what is going on, such as "compiling". NULL erases it, as before other output. */
void console_progress(Console *console, const char *activity);

void console_case(Console *console, const CaseReport *report);

/* The case-by-VM table if there are several VMs, the totals, and annotations when under GitHub Actions. */
void console_summary(Console *console, const Results *results);
