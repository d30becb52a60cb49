/* command_check.c: `spillway check`, which finds the mistakes that `run` would, and runs no case. */
#include "harness/commands/command.h"
#include "harness/jvm/jdk.h"
#include "harness/run/job.h"
#include "harness/support/interrupt.h"
#include "harness/support/str.h"

static const Option options[] = {
    {"no-compile", NULL, "check the YAML alone, which needs no JDK", 0},
    {"list", NULL, "show each case's place, name and tags", 0},
    {0},
};

static void list_case(Pool *pool, const Case *c) {
    const char *tags = c->tags.count ? pool_format(pool, "  (%s)", text_join(pool, c->tags, ", ")) : "";
    text_put_logged(stdout, pool_format(pool, "%s:%u: %s%s", c->file->diag.path, c->line, c->name, tags));
    putchar('\n');
}

/* Every program is compiled for Java 17, whichever VMs its case is for, unless it needs another version. */
static Status compile(Pool *pool, CaseFiles files) {
    const Vm vm = {.spec = VM_DEFAULT, .probe.java = JDK_BUILTIN_VERSION};
    Jobs jobs = {0};
    FOR_EACH (file, files) {
        FOR_EACH (c, (*file)->cases) {
            Condition version = {.java = c->requirement.java};
            if (!condition_unmet(pool, &version, &(Platform){.java = vm.probe.java}))
                *LIST_ADD(pool, jobs) = (Job){.c = c, .vm = &vm};
        }
    }
    interrupt_catch();
    return job_build_all(pool, jobs, job_default_options().workers);
}

static Status check(const Arguments *arguments) {
    Pool *pool = arguments->pool;
    CaseFiles files = {0};
    if (!case_file_load_all(pool, arguments->operands, &files)) return STATUS_BAD_INPUT;
    Status status = command_values(arguments, "no-compile").count ? STATUS_OK : compile(pool, files);
    if (status != STATUS_OK) return status;
    size_t cases = 0;
    FOR_EACH (file, files) {
        cases += (*file)->cases.count;
        if (command_values(arguments, "list").count)
            FOR_EACH (c, (*file)->cases) list_case(pool, c);
    }
    printf("%s in %s: no mistakes\n", text_count(pool, cases, "case"), text_count(pool, files.count, "file"));
    return STATUS_OK;
}

const Command command_check = {
    .name = "check",
    .operands = "PATH...",
    .summary = "Validate case files and compile their programs, without running them",
    .examples = "spillway check cases.yaml\n"
                "spillway check suites --no-compile --list\n",
    .options = options,
    .least_operands = 1,
    .most_operands = COMMAND_ANY_NUMBER,
    .run = check,
};
