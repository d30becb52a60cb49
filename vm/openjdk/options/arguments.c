#include "vm/openjdk/options/arguments.h"

#include "vm/base/prefix.h"
#include "vm/core/flags.h"
#include "vm/core/options.h"
#include "vm/include/spillway_fork_server.h"
#include "vm/memory/geometry.h"
#include "vm/openjdk/management/management_agent.h"
#include "vm/openjdk/options/argument_sources.h"
#include "vm/openjdk/options/complaint.h"
#include "vm/openjdk/options/flag_arguments.h"
#include "vm/openjdk/options/option_table.h"

#include <stdio.h>
#include <string.h>

enum { SMALLEST_STACK = 136 * KIB, SMALLEST_METASPACE = 128 * KIB };

/* These two change how other options are read, wherever they stand. */
static bool look_ahead(const char *word) {
    static const char *const models[] = {"current", "jdk7", "jdk6"};
    if (strcmp(word, "-XX:+IgnoreUnrecognizedVMOptions") == 0) return option_table_apply(word, false);
    const char *name = after_prefix(word, "-XX:SpillwayMemoryModel=");
    if (!name) return true;
    for (options.memory_model = 0; options.memory_model < COUNT_OF(models); options.memory_model++)
        if (strcmp(name, models[options.memory_model]) == 0) return true;
    return complaint_refuse("Improperly specified VM option '%s': the models are jdk6, jdk7 and current", word + 4);
}

/* The launcher's own properties are not the user's arguments. */
static void remember(const char *word) {
    if (strcmp(word, SPILLWAY_FORK_SERVER_FLAG) == 0) return; /* its forks must not differ from a fresh VM */
    if (!after_prefix(word, "-Djava.class.path") && !after_prefix(word, "-Dsun.java.command") &&
        !after_prefix(word, "-Dsun.java.launcher"))
        VEC_PUSH(options.arguments, checked_strdup(word));
}

/* For a flag that the class library obeys. */
static void pass_on(const Flag *flag, const char *key) {
    AUTO_FREE char *value = checked_format("%zu", flag->number);
    if (flag->given) options_set_property(key, value);
}

static void derive_properties(void) {
    if (management_agent_is_wanted()) option_table_add_module("jdk.management.agent");
    pass_on(FLAG_ROW(MaxDirectMemorySize), "sun.nio.MaxDirectMemorySize");
    pass_on(FLAG_ROW(AutoBoxCacheMax), "java.lang.Integer.IntegerCache.high");
    char *joined = NULL;
    FOR_EACH (entry, options.boot_class_path) {
        AUTO_FREE char *before = joined;
        joined = before ? checked_format("%s:%s", before, *entry) : checked_strdup(*entry);
    }
    if (joined) options_set_property("jdk.boot.class.path.append", joined);
    free(joined);
}

static void derive_options(void) {
    options.verify_local = FLAG(BytecodeVerificationLocal);
    options.verify_remote = FLAG(BytecodeVerificationRemote);
    options.helpful_null_messages = FLAG(ShowCodeDetailsInExceptionMessages);
    options.deterministic = FLAG_GIVEN(SpillwaySeed);
    options.seed = FLAG(SpillwaySeed);
    options.stack_bytes = FLAG(ThreadStackSize) ? FLAG(ThreadStackSize) * KIB : MIB;
    options.max_trace_depth = (int32_t)FLAG(MaxJavaStackTraceDepth);
    options.processors = MAX((int32_t)FLAG(ActiveProcessorCount), 0);
}

static bool check_limits(void) {
    if (flag_arguments_choose_two_collectors()) complaint_fail_to_start("Multiple garbage collectors selected");
    const char *error = geometry_settle_flags();
    if (error) complaint_fail_to_start(error);
    if (options.memory_model == MEMORY_MODEL_CURRENT && FLAG(MaxMetaspaceSize) < SMALLEST_METASPACE)
        complaint_fail_to_start("OutOfMemoryError: Metaspace");
    if (options.stack_bytes >= SMALLEST_STACK) return true;
    printf("\nThe Java thread stack size specified is too small. Specify at least %zuk\n", SMALLEST_STACK / KIB);
    fflush(stdout);
    return false;
}

bool arguments_parse(const JavaVMInitArgs *arguments) {
    Words words = {0};
    bool fine = argument_sources_gather(arguments, &words);
    FOR_EACH (word, words) fine = fine && look_ahead(*word);
    FOR_EACH (word, words) {
        fine = fine && option_table_apply(*word, arguments->ignoreUnrecognized);
        remember(*word);
        free(*word);
    }
    VEC_FREE(words);
    if (!fine || !option_table_start_gc_log()) return false;
    derive_properties();
    derive_options();
    if (!check_limits()) return false;
    flag_print_requested();
    return true;
}
