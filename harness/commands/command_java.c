/* command_java.c: `spillway java`, which becomes the JDK's launcher with the built-in VM in it. */
#include "harness/commands/command.h"
#include "harness/jvm/jdk.h"
#include "harness/support/str.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static Status java(const Arguments *arguments) {
    TextList command = jdk_builtin_command(arguments->pool);
    if (!command.count) return STATUS_BROKEN;
    str_add_all(arguments->pool, &command, arguments->operands);
    str_add(arguments->pool, &command, NULL);
    execv(command.items[0], (char *const *)command.items);
    return status_report(STATUS_BROKEN, "cannot execute %s: %s", command.items[0], strerror(errno));
}

const Command command_java = {
    .name = "java",
    .operands = "ARGS...",
    .summary = "Run a program on the built-in VM, with the arguments of `java`",
    .most_operands = COMMAND_ANY_NUMBER,
    .verbatim = true,
    .run = java,
};
