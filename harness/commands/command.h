/* command.h: the commands of `spillway`. To add one, define it in command_NAME.c and name it in COMMANDS.
 * Its options are parsed, and its --help is written, from what it declares. */
#pragma once

#include "harness/support/status.h"
#include "reports/results.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *name;  /* without the dashes */
    const char *value; /* what help calls its value; NULL if it takes none */
    const char *help;
    char letter; /* its short form, or 0 */
} Option;

typedef struct Command Command;

typedef struct {
    Pool *pool; /* lasts until exit */
    const Command *command;
    TextList operands;    /* those after `--` too */
    size_t before_dashes; /* how many of them came before any `--` */
    TextList *values;     /* for each option */
} Arguments;

struct Command {
    const char *name;
    const char *operands;  /* as the usage line shows them */
    const char *summary;   /* one line, with no full stop */
    const char *examples;  /* lines, each ended by a newline */
    const Option *options; /* ends with a zeroed row; NULL if there are none */
    size_t least_operands, most_operands;
    bool verbatim; /* every argument is an operand, even --help */
    Status (*run)(const Arguments *arguments);
};

#define COMMAND_ANY_NUMBER SIZE_MAX

#define COMMANDS(X) X(run) X(sweep) X(replay) X(check) X(init) X(vms) X(merge) X(compare) X(explain) X(learn) X(java)

#define DECLARE_COMMAND(name) extern const Command command_##name;
COMMANDS(DECLARE_COMMAND)

/* Parses the words, the first of which is the command's name, and runs it or shows its help. */
Status command_invoke(const Command *command, int count, char **words);

/* Each value that an option was given, in order. One that takes no value has an empty text for each use. */
TextList command_values(const Arguments *arguments, const char *option);

/* The last value, or `missing`. */
const char *command_value(const Arguments *arguments, const char *option, const char *missing);

/* These leave their result alone if the option was not given, and give false after reporting a bad value. */
bool command_integer(const Arguments *arguments, const char *option, int64_t least, int64_t most, int64_t *number);
bool command_size(const Arguments *arguments, const char *option, int64_t *bytes);
bool command_shard(const Arguments *arguments, ShardReport **result); /* --shard I/N */

/* Reports bad usage, and where to find help. */
Status command_misuse(const Command *command, const char *format, ...) __attribute__((format(printf, 2, 3)));
