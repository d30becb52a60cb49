/* management_commands.c: heap dumps and jcmd's commands, as beans offer them. */
#include "vm/base/text_stream.h"
#include "vm/core/exception.h"
#include "vm/core/hooks.h"
#include "vm/memory/collector.h"
#include "vm/memory/java_string.h"
#include "vm/openjdk/management/management.h"
#include "vm/openjdk/native_support.h"

#include <errno.h>
#include <string.h>

jint management_dump_heap(Thread *t, Handle path, jboolean live_only) {
    AUTO_FREE char *file = string_to_text(handle_get(path));
    if (live_only) collector_run_full("Heap Dump Initiated GC", false);
    if (upcalls.dump_heap(file, NULL)) return 0;
    upcalls.throw_new(t, "java/io/IOException", strerror(errno), NULL);
    return -1;
}

/* A client may be remote, so as on HotSpot it gets no command that writes a file or opens a port. */
static bool is_offered(const CommandHelp *command) {
    return !strstr(command->syntax, "FILE") && !strstr(command->name, "ManagementAgent");
}

/* The command with which the text starts, or NULL with an exception pending. */
static const CommandHelp *command_in(Thread *t, const Object *string) {
    AUTO_FREE char *line = string_to_text(string);
    line[strcspn(line, " ")] = 0;
    const CommandHelp *command;
    for (size_t i = 0; (command = upcalls.command_help(i)); i++)
        if (is_offered(command) && strcmp(command->name, line) == 0) return command;
    exception_throw(t, EXC_IllegalArgumentException, "Unknown diagnostic command");
    return NULL;
}

Handle management_command_names(Thread *t) {
    int32_t count = 0;
    const CommandHelp *command;
    for (size_t i = 0; (command = upcalls.command_help(i)); i++) count += is_offered(command);
    Handle names = native_new_array(t, known.String, count);
    count = 0;
    for (size_t i = 0; names && (command = upcalls.command_help(i)); i++)
        if (is_offered(command) && !native_set_element(t, names, count++, string_from_text(t, command->name)))
            return NULL;
    return names;
}

void management_describe_commands(Thread *t, Handle names, CommandDescription *descriptions) {
    for (int32_t i = 0; i < handle_get(names)->length; i++) {
        const CommandHelp *command = command_in(t, array_get_ref(handle_get(names), i));
        if (!command) return;
        descriptions[i] = (CommandDescription){.name = command->name,
                                               .description = command->description,
                                               .impact = "Medium",
                                               .permission_class = "java.lang.management.ManagementPermission",
                                               .permission_name = "monitor",
                                               .argument_count = command->syntax[0] != 0,
                                               .enabled = true};
    }
}

/* A command's words are described as one argument, by their syntax. */
void management_describe_arguments(Thread *t, Handle name, ArgumentDescription *descriptions, jint count) {
    const CommandHelp *command = command_in(t, handle_get(name));
    if (command && count > 0)
        descriptions[0] = (ArgumentDescription){"arguments", command->syntax, "STRING SET", .repeatable = true};
}

Handle management_run_command(Thread *t, Handle line) {
    if (!command_in(t, handle_get(line))) return NULL;
    AUTO_FREE char *words = string_to_text(handle_get(line));
    TextStream stream;
    bool done = upcalls.run_command(t, text_stream_open(&stream), words);
    AUTO_FREE char *answer = text_stream_close(&stream);
    if (done) return handle_new(t, string_from_utf8(t, answer, stream.length));
    exception_throw(t, EXC_IllegalArgumentException, "%s", answer);
    return NULL;
}
