/* command_init.c: `spillway init`, which copies the starter case and never replaces a file. */
#include "harness/commands/command.h"
#include "harness/support/disk.h"
#include "harness/support/place.h"
#include "harness/support/str.h"

#include <errno.h>
#include <string.h>

#define DEFAULT_NAME "cases.yaml"

static Status init(const Arguments *arguments) {
    Pool *pool = arguments->pool;
    const char *path = arguments->operands.count ? arguments->operands.items[0] : DEFAULT_NAME;
    if (disk_is_folder(path)) path = disk_join(pool, path, DEFAULT_NAME);
    const char *starter_path = place_installed(pool, "share/spillway/starter.yaml");
    Bytes starter = disk_read(pool, starter_path, SIZE_MAX);
    if (!starter.data) return status_report(STATUS_BROKEN, "cannot read %s: %s", starter_path, strerror(errno));
    FILE *file = fopen(path, "wxe");
    if (!file && errno == EEXIST)
        return status_report(STATUS_BAD_INPUT,
                             "%s exists already\nhelp: name another file, as in `spillway init more.yaml`", path);
    if (!file) return status_report(STATUS_BAD_INPUT, "cannot create %s: %s", path, strerror(errno));
    fprintf(file, "# yaml-language-server: $schema=%s\n%s", place_installed(pool, "share/spillway/case.schema.json"),
            starter.data);
    if (fclose(file) != 0) return status_report(STATUS_BROKEN, "cannot write %s: %s", path, strerror(errno));
    printf("Wrote %s. Try it with:\n  spillway run %s\n", path, str_shell_quote(pool, path));
    return STATUS_OK;
}

const Command command_init = {
    .name = "init",
    .operands = "[FILE]",
    .summary = "Write a commented case to start from, by default to " DEFAULT_NAME,
    .examples = "spillway init\n"
                "spillway init memory.yaml\n",
    .most_operands = 1,
    .run = init,
};
