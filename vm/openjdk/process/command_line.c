#include "vm/openjdk/process/command_line.h"

#include "vm/base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

/* The fields of /proc/self/stat, as proc(5) numbers them. */
enum { STATE = 3, START_CODE = 26, END_CODE, START_STACK };
enum { START_DATA = 45, END_DATA, START_BRK, ARG_START, ARG_END, ENV_START, ENV_END, FIELD_COUNT };

/* The kernel takes a new place for the command only with all its other marks. */
static struct prctl_mm_map layout;

static bool read_fields(uint64_t *fields) {
    char line[2 * KIB];
    FILE *file = fopen("/proc/self/stat", "re");
    if (!file) return false;
    char *rest = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    fclose(file);
    for (int i = STATE; i < FIELD_COUNT; i++) {
        if (!rest || !(rest = strchr(rest, ' '))) return false;
        fields[i] = strtoull(++rest, NULL, 10);
    }
    return true;
}

void command_line_keep_before(const char *word) {
    uint64_t fields[FIELD_COUNT];
    if (!read_fields(fields)) return;
    const char *at = (const char *)fields[ARG_START], *end = (const char *)fields[ARG_END];
    while (at < end && strcmp(at, word) != 0) at += strlen(at) + 1;
    layout = (struct prctl_mm_map){.start_code = fields[START_CODE],
                                   .end_code = fields[END_CODE],
                                   .start_data = fields[START_DATA],
                                   .end_data = fields[END_DATA],
                                   .start_brk = fields[START_BRK],
                                   .start_stack = fields[START_STACK],
                                   .arg_start = fields[ARG_START],
                                   .arg_end = (uint64_t)at,
                                   .env_start = fields[ENV_START],
                                   .env_end = fields[ENV_END],
                                   .exe_fd = -1};
}

void command_line_finish_with(const char *words, size_t bytes) {
    static char *command;
    size_t kept = layout.arg_end - layout.arg_start;
    if (!kept) return;
    command = checked_calloc(1, kept + bytes);
    memcpy(mempcpy(command, (const char *)layout.arg_start, kept), words, bytes);
    layout.arg_start = (uint64_t)command;
    layout.arg_end = layout.arg_start + kept + bytes;
    layout.brk = (uint64_t)sbrk(0);
    prctl(PR_SET_MM, PR_SET_MM_MAP, &layout, sizeof layout, 0);
}
