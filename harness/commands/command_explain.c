/* command_explain.c: `spillway explain`, which diagnoses a heap dump. */
#include "explain/explain.h"
#include "harness/commands/command.h"

#include <stdio.h>
#include <strings.h>

static const Option options[] = {
    {"region", "REGION", "the region that ran out: heap, metaspace or direct (default: inferred)", 0},
    {"limit", "SIZE", "that region's limit, or the heap's (default: inferred)", 0},
    {"request", "SIZE", "the size of the request that was refused", 0},
    {0},
};

static bool read_facts(const Arguments *arguments, ExplainFacts *facts) {
    int64_t limit = 0, request = 0;
    if (!command_size(arguments, "limit", &limit) || !command_size(arguments, "request", &request)) return false;
    *facts = (ExplainFacts){.limit = limit, .request = request};
    const char *region = command_value(arguments, "region", NULL);
    for (ExplainRegion known = EXPLAIN_HEAP; region && known < EXPLAIN_REGION_COUNT; known++)
        if (strcasecmp(region, explain_region_names[known]) == 0) facts->region = known;
    if (region && !facts->region)
        command_misuse(arguments->command, "--region takes heap, metaspace or direct, not `%s`", region);
    return !region || facts->region;
}

static Status explain(const Arguments *arguments) {
    ExplainFacts facts;
    if (!read_facts(arguments, &facts)) return STATUS_BAD_INPUT;
    const char *path = arguments->operands.items[0];
    Explanation explanation = explain_dump(arguments->pool, path, &facts);
    if (explanation.problem) return status_report(STATUS_BAD_INPUT, "%s: %s", path, explanation.problem);
    puts(explanation.text);
    return STATUS_OK;
}

const Command command_explain = {
    .name = "explain",
    .operands = "DUMP.hprof",
    .summary = "Say what filled the memory in a heap dump, who holds it and what to change",
    .examples = "spillway explain java_pid4242.hprof\n"
                "spillway explain dump.hprof.gz --region metaspace\n",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = explain,
};
