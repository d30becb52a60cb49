/* command_explain.c: `spillway explain`, which diagnoses a heap dump or a program's memory error. */
#include "explain/explain.h"
#include "harness/commands/command.h"
#include "harness/run/watched_run.h"
#include "harness/support/str.h"

#include <stdio.h>
#include <string.h>

static const Option options[] = {
    {"region", "REGION", "for a dump: heap, metaspace or direct, whichever ran out (default: inferred)", 0},
    {"limit", "SIZE", "for a dump: that region's limit, or the heap's (default: inferred)", 0},
    {"request", "SIZE", "for a dump: the size of the request that was refused", 0},
    {"wait", NULL, "for a program: let it run on after its error, instead of stopping it 5 seconds later", 0},
    {0},
};

static bool read_facts(const Arguments *arguments, ExplainFacts *facts) {
    int64_t limit = 0, request = 0;
    if (!command_size(arguments, "limit", &limit) || !command_size(arguments, "request", &request)) return false;
    const char *region = command_value(arguments, "region", NULL);
    *facts = (ExplainFacts){.region = explain_region_named(region), .limit = limit, .request = request};
    if (!region || (facts->region && facts->region <= EXPLAIN_DIRECT)) return true;
    command_misuse(arguments->command, "--region takes heap, metaspace or direct, not `%s`", region);
    return false;
}

static Status explain_file(const Arguments *arguments) {
    ExplainFacts facts;
    if (!read_facts(arguments, &facts)) return STATUS_BAD_INPUT;
    const char *path = arguments->operands.items[0];
    Explanation explanation = explain_dump(arguments->pool, path, &facts);
    if (explanation.problem)
        return status_report(STATUS_BAD_INPUT, "%s: %s%s", path, explanation.problem,
                             strstr(path, ".hprof") ? "" : "\nhelp: for a program, put `--` before java's arguments");
    puts(explanation.text);
    return STATUS_OK;
}

/* The last error is told in full, since the program got past the others. */
static Status explain_errors(Pool *pool, TextList dumps) {
    for (size_t i = dumps.count; i-- > 0;) {
        Explanation explanation = explain_dump(pool, dumps.items[i], &(ExplainFacts){0});
        if (explanation.problem) return status_report(STATUS_BROKEN, "%s: %s", dumps.items[i], explanation.problem);
        if (i == dumps.count - 1)
            printf("\n%s\n", explanation.text);
        else
            printf("\nAn earlier error: %s\n  %s\n", explanation.summary,
                   text_as(pool, explanation.suspect, TEXT_LINE));
    }
    return STATUS_OK;
}

static Status explain_program(const Arguments *arguments) {
    TextList java_arguments = arguments->operands;
    if (java_arguments.count > 1 && str_equal(java_arguments.items[0], "java")) {
        java_arguments.items++;
        java_arguments.count--;
    }
    WatchedRun run;
    Status status = watched_run(arguments->pool, java_arguments, command_values(arguments, "wait").count, &run);
    if (status != STATUS_OK) return status;
    if (run.dumps.count && run.stopped)
        puts("\nThe program was still running after its error, and was stopped; --wait lets it run.");
    if (run.dumps.count) return explain_errors(arguments->pool, run.dumps);
    printf("\nNo region ran out, so there is nothing to explain. The program's exit status was %d.\n", run.status);
    if (run.status)
        puts("An OutOfMemoryError with no region full comes from a size check, or from code that throws it.");
    return run.status ? STATUS_FAILED : STATUS_OK;
}

static Status explain(const Arguments *arguments) {
    if (arguments->before_dashes == 0) return explain_program(arguments);
    if (arguments->operands.count == 1) return explain_file(arguments);
    return command_misuse(arguments->command, "give one dump, or `--` and then the arguments of `java`");
}

const Command command_explain = {
    .name = "explain",
    .operands = "DUMP.hprof | -- JAVA-ARGS...",
    .summary = "Say what filled the memory in a program or a heap dump, who holds it and what to change",
    .examples = "spillway explain -- -Xmx64m -cp app.jar shop.Main\n"
                "spillway explain java_pid4242.hprof\n"
                "spillway explain dump.hprof.gz --region metaspace\n",
    .options = options,
    .least_operands = 1,
    .most_operands = COMMAND_ANY_NUMBER,
    .run = explain,
};
