#include "harness/commands/command.h"

#include "harness/support/str.h"
#include "harness/support/units.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND = 1, FIRST_LONG_OPTION = 256, HELP_COLUMN = 22 };

static size_t count_options(const Command *command) {
    size_t count = 0;
    while (command->options && command->options[count].name) count++;
    return count;
}

static void show_usage(FILE *stream, const Command *command) {
    fprintf(stream, "Usage: spillway %s [OPTION]...%s%s\n", command->name, *command->operands ? " " : "",
            command->operands);
}

Status command_misuse(const Command *command, const char *format, ...) {
    char *message = NULL;
    va_list args;
    va_start(args, format);
    if (vasprintf(&message, format, args) < 0) pool_require(NULL);
    va_end(args);
    status_report(STATUS_BAD_INPUT, "%s", message);
    show_usage(stderr, command);
    fprintf(stderr, "help: see `spillway %s --help`\n", command->name);
    free(message);
    return STATUS_BAD_INPUT;
}

static void show_option(Pool *pool, const Option *option) {
    const char *letter = option->letter ? pool_format(pool, "-%c, ", option->letter) : "";
    const char *form = pool_format(pool, "%s--%s %s", letter, option->name, option->value ? option->value : "");
    printf("  %-*s %s\n", HELP_COLUMN, form, option->help);
}

static Status show_help(Pool *pool, const Command *command) {
    show_usage(stdout, command);
    printf("%s.\n\nOptions:\n", command->summary);
    for (size_t i = 0; i < count_options(command); i++) show_option(pool, &command->options[i]);
    show_option(pool, &(Option){"help", NULL, "show this help", 'h'});
    puts("\nExamples:");
    TextList examples = str_split(pool, command->examples, "\n");
    FOR_EACH (example, examples) printf("  %s\n", *example);
    return STATUS_OK;
}

static Status report_unknown(const Arguments *arguments, const char *word) {
    Pool *pool = arguments->pool;
    const Command *command = arguments->command;
    TextList names = {0};
    for (size_t i = 0; i < count_options(command); i++) str_add(pool, &names, command->options[i].name);
    str_add(pool, &names, NULL);
    const char *name = word + strspn(word, "-"),
               *nearest = str_nearest(pool_copy_bytes(pool, name, strcspn(name, "=")), names.items);
    return command_misuse(command, "unknown option `%s`%s", word,
                          nearest ? pool_format(pool, "; did you mean `--%s`?", nearest) : "");
}

typedef struct {
    const char *letters;
    struct option *longs;
} Grammar;

static Grammar make_grammar(Pool *pool, const Command *command) {
    size_t count = count_options(command);
    Grammar grammar = {"-:h", pool_alloc(pool, (count + 2) * sizeof(struct option))};
    for (size_t i = 0; i < count; i++) {
        const Option *option = &command->options[i];
        grammar.longs[i] = (struct option){option->name, option->value != NULL, NULL,
                                           option->letter ? option->letter : FIRST_LONG_OPTION + (int)i};
        if (option->letter)
            grammar.letters = pool_format(pool, "%s%c%s", grammar.letters, option->letter, option->value ? ":" : "");
    }
    grammar.longs[count] = (struct option){"help", no_argument, NULL, 'h'};
    return grammar;
}

/* Gives false if the command is not to run, with `status` set. words[0] is the command's name. */
static bool parse(Arguments *arguments, int count, char **words, Status *status) {
    Pool *pool = arguments->pool;
    Grammar grammar = make_grammar(pool, arguments->command);
    for (int code, word = optind; (code = getopt_long(count, words, grammar.letters, grammar.longs, NULL)) != -1;
         word = optind) {
        if (code == 'h') *status = show_help(pool, arguments->command);
        if (code == '?') *status = report_unknown(arguments, words[word]);
        if (code == ':') *status = command_misuse(arguments->command, "`%s` needs a value", words[word]);
        if (code == 'h' || code == '?' || code == ':') return false;
        if (code == OPERAND) str_add(pool, &arguments->operands, optarg);
        for (size_t i = 0; grammar.longs[i].name; i++)
            if (grammar.longs[i].val == code) str_add(pool, &arguments->values[i], optarg ? optarg : "");
    }
    return true;
}

Status command_invoke(const Command *command, int count, char **words) {
    static Pool pool;
    Arguments arguments = {&pool, command,
                           .values = pool_alloc(&pool, (count_options(command) + 1) * sizeof(TextList))};
    Status status = STATUS_OK;
    if (!command->verbatim && !parse(&arguments, count, words, &status)) return status;
    arguments.before_dashes = arguments.operands.count;
    for (int i = optind; i < count; i++) str_add(&pool, &arguments.operands, words[i]);
    if (arguments.operands.count < command->least_operands)
        return command_misuse(command, "`%s` needs %s", command->name, command->operands);
    if (arguments.operands.count > command->most_operands)
        return command_misuse(command, "unexpected argument `%s`", arguments.operands.items[command->most_operands]);
    return command->run(&arguments);
}

TextList command_values(const Arguments *arguments, const char *option) {
    size_t index = 0;
    while (!str_equal(arguments->command->options[index].name, option)) index++;
    return arguments->values[index];
}

const char *command_value(const Arguments *arguments, const char *option, const char *missing) {
    TextList values = command_values(arguments, option);
    return values.count ? values.items[values.count - 1] : missing;
}

bool command_integer(const Arguments *arguments, const char *option, int64_t least, int64_t most, int64_t *number) {
    const char *text = command_value(arguments, option, NULL);
    if (!text || units_parse_integer(text, least, most, number)) return true;
    command_misuse(arguments->command, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not `%s`", option,
                   least, most, text);
    return false;
}

bool command_size(const Arguments *arguments, const char *option, int64_t *bytes) {
    const char *text = command_value(arguments, option, NULL);
    if (!text || (units_parse_size(text, bytes) && *bytes > 0)) return true;
    command_misuse(arguments->command, "--%s takes a size such as 512m or 2g, not `%s`", option, text);
    return false;
}

bool command_shard(const Arguments *arguments, ShardReport **result) {
    enum { MOST_SHARDS = 100000 };
    const char *text = command_value(arguments, "shard", NULL);
    if (!text) return true;
    ShardReport *shard = *result = POOL_NEW(arguments->pool, ShardReport);
    const char *slash = strchr(text, '/');
    if (slash && units_parse_integer(slash + 1, 1, MOST_SHARDS, &shard->count) &&
        units_parse_integer(pool_copy_bytes(arguments->pool, text, slash - text), 1, shard->count, &shard->index))
        return true;
    command_misuse(arguments->command, "--shard takes I/N with I from 1 to N, such as 2/4, not `%s`", text);
    return false;
}
