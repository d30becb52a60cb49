#include "vm/openjdk/options/arguments.h"

#include "vm/classfile/descriptor.h"
#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/core/options.h"
#include "vm/memory/geometry.h"
#include "vm/openjdk/management/management_agent.h"
#include "vm/openjdk/options/argument_sources.h"
#include "vm/openjdk/options/flag_arguments.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SMALLEST_STACK = 136 * KIB, SMALLEST_METASPACE = 128 * KIB };

bool arguments_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return false;
}

static void warn(const char *message) { fprintf(stderr, "Spillway VM warning: %s\n", message); }

/* Options that are each well formed and cannot be obeyed. HotSpot reports these on stdout, and leaves at once. */
static _Noreturn void fail_to_start(const char *reason) {
    printf("Error occurred during initialization of VM\n%s\n", reason);
    fflush(stdout);
    _exit(1);
}

/* What follows the prefix, or NULL. */
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Options are rows. A name that ends in '*' matches whatever follows, which is then the value. */
typedef struct Option Option;
struct Option {
    const char *name;
    bool (*apply)(const Option *option, const char *value); /* NULL if the option changes nothing here */
    const char *text;
};

static bool is_reserved_for_modules(const char *key) {
    static const char *const reserved[] = {"addexports", "addreads",     "addopens",
                                           "patch",      "addmods",      "limitmods",
                                           "path",       "upgrade.path", "enable.native.access"};
    const char *rest = after(key, "jdk.module.");
    for (size_t i = 0; rest && i < COUNT_OF(reserved); i++)
        if (after(rest, reserved[i])) return true;
    return false;
}

static bool add_numbered_property(const Option *option, const char *value) {
    size_t number = 0;
    FOR_EACH (property, options.properties) number += after(property->key, option->text) != NULL;
    AUTO_FREE char *key = checked_format("%s%zu", option->text, number);
    options_set_property(key, value);
    return true;
}

static void add_module(const char *name) { add_numbered_property(&(Option){.text = "jdk.module.addmods."}, name); }

/* HotSpot prints a few of its refusals there. */
static bool refuse_on_stdout(const char *message) {
    puts(message);
    fflush(stdout);
    return false;
}

static bool check_still_supported(const char *key, const char *value) {
    const char *advice = NULL;
    if (strcmp(key, "java.ext.dirs") == 0) advice = " Use -classpath instead.";
    if (strcmp(key, "java.endorsed.dirs") == 0)
        advice = "Endorsed standards and standalone APIs\nin modular form will be supported via the concept of "
                 "upgradeable modules.";
    if (!advice || !value || !*value || strcmp(value, "\"\"") == 0) return true;
    AUTO_FREE char *message = checked_format("-D%s=%s is not supported. %s", key, value, advice);
    return refuse_on_stdout(message);
}

static bool define_property(const Option *option, const char *value) {
    AUTO_FREE char *key = checked_strdup(value);
    char *rest = key;
    strsep(&rest, "=");
    if (!check_still_supported(key, rest)) return false;
    if (is_reserved_for_modules(key))
        warn("Ignoring system property options whose names match the '-Djdk.module.*'. names that are reserved for "
             "internal use.");
    else
        options_set_property(key, rest ? rest : "");
    return true;
}

static bool set_named_property(const Option *option, const char *value) {
    options_set_property(option->text, value);
    return true;
}

static bool patch_module(const Option *option, const char *value) {
    AUTO_FREE char *module = checked_strdup(value);
    char *path = module;
    strsep(&path, "=");
    if (!path) return refuse_on_stdout("Missing '=' in --patch-module specification");
    FOR_EACH (patch, options.module_patches)
        if (strcmp(module, "java.base") == 0 && strcmp(patch->key, module) == 0)
            fail_to_start("Cannot specify java.base more than once to --patch-module");
    for (char *entry; (entry = strsep(&path, ":"));)
        VEC_PUSH(options.module_patches, (Property){checked_strdup(module), checked_strdup(entry)});
    return add_numbered_property(option, value);
}

static bool append_boot_path(const Option *option, const char *value) {
    AUTO_FREE char *path = checked_strdup(value);
    for (char *rest = path, *entry; (entry = strsep(&rest, ":"));)
        if (*entry) VEC_PUSH(options.boot_class_path, checked_strdup(entry));
    return true;
}

/* `text` is the character between the library and its options. */
static bool add_agent(const Option *option, const char *value) {
    char *library = checked_strdup(value), *rest = library;
    strsep(&rest, option->text);
    VEC_PUSH(options.agents, (AgentOption){library, rest, after(option->name, "-agentpath") != NULL});
    if (strcmp(library, "instrument") == 0) add_module("java.instrument");
    return true;
}

static bool add_java_agent(const Option *option, const char *value) {
    AUTO_FREE char *agent = checked_format("instrument=%s", value);
    return add_agent(option, agent);
}

static bool set_assertions(const Option *option, const char *value) {
    bool enabled = option->name[1] == 'e';
    if (!strchr(option->name, '*')) {
        options.user_assertions = enabled;
        return true;
    }
    char *name = checked_strdup(value);
    size_t length = strlen(name);
    bool is_package = length >= 3 && strcmp(name + length - 3, "...") == 0;
    if (is_package) name[length - 3] = 0;
    name_with_slashes(name);
    VEC_PUSH(options.assertions, (AssertionRule){name, is_package, enabled});
    return true;
}

static bool set_system_assertions(const Option *option, const char *value) {
    options.system_assertions = option->name[1] == 'e';
    return true;
}

static bool enable_preview(const Option *option, const char *value) { return options.enable_preview = true; }

/* `text` is the -XX settings that the option stands for. */
static bool set_flags(const Option *option, const char *value) {
    AUTO_FREE char *settings = checked_strdup(option->text);
    for (char *rest = settings, *setting; (setting = strsep(&rest, " "));)
        if (!flag_argument_apply(setting)) return false;
    return true;
}

static bool set_flag(const Option *option, const char *value) { return flag_argument_apply(value); }

static bool stop_verifying(const Option *option, const char *value) {
    warn("Options -Xverify:none and -noverify were deprecated in JDK 13 and will likely be removed in a future "
         "release.");
    return set_flags(option, value);
}

static bool ignore_illegal_access(const Option *option, const char *value) {
    AUTO_FREE char *message = checked_format("Ignoring option --illegal-access=%s; support was removed in 17.0", value);
    warn(message);
    return true;
}

static bool refuse_size(const Option *option, const char *value) {
    return arguments_refuse("Invalid %s size: %.4s%s", option->text, option->name, value);
}

static bool set_size(const Option *option, const char *value, uint64_t least, Flag *flag, Flag *second_flag) {
    uint64_t size;
    if (!flag_parse_size(value, &size) || size < least) return refuse_size(option, value);
    flag_set(flag, size, FLAG_BY_COMMAND_LINE);
    flag_set(second_flag, size, FLAG_BY_COMMAND_LINE);
    return true;
}

static bool set_max_heap(const Option *option, const char *value) {
    return set_size(option, value, 1, FLAG_ROW(MaxHeapSize), FLAG_ROW(MaxHeapSize));
}

static bool set_first_heap(const Option *option, const char *value) {
    return set_size(option, value, 0, FLAG_ROW(InitialHeapSize), FLAG_ROW(MinHeapSize));
}

static bool set_young(const Option *option, const char *value) {
    return set_size(option, value, 1, FLAG_ROW(NewSize), FLAG_ROW(MaxNewSize));
}

static bool set_stack(const Option *option, const char *value) {
    uint64_t size;
    if (!flag_parse_size(value, &size)) return refuse_size(option, value);
    if (size > GIB)
        return refuse_size(option, value) ||
               arguments_refuse("The specified size exceeds the maximum representable size.");
    flag_set(FLAG_ROW(ThreadStackSize), ALIGN_UP(size, KIB) / KIB, FLAG_BY_COMMAND_LINE);
    return true;
}

static bool set_log(const Option *option, const char *value) {
    AUTO_FREE char *request = checked_format("%s%s", option->text, value);
    return log_configure(request) ||
           arguments_refuse("Invalid -Xlog option '-Xlog:%s', see error log for details.", request);
}

static char *gc_log_file;

static bool set_gc_log_file(const Option *option, const char *value) {
    log_line(LOG_WARNING, "gc", "-Xloggc is deprecated. Will use -Xlog:gc:%s instead.", value);
    free(gc_log_file);
    gc_log_file = checked_strdup(value);
    return true;
}

static bool refuse_removed(const Option *option, const char *value) {
    return arguments_refuse("%s is no longer a supported option.", option->text);
}

static const Option known_options[] = {
    {"-D*", define_property, NULL},
    {"-XX:*", set_flag, NULL},
    {"-Xmx*", set_max_heap, "maximum heap"},
    {"-Xms*", set_first_heap, "initial heap"},
    {"-Xmn*", set_young, "initial young generation"},
    {"-Xss*", set_stack, "thread stack"},
    {"-Xnoclassgc", set_flags, "-ClassUnloading"},
    {"-Xrs", set_flags, "+ReduceSignalUsage"},
    {"-Xshare:off", set_flags, "-UseSharedSpaces"},
    {"-Xshare:auto", set_flags, "+UseSharedSpaces"},
    {"-Xshare:on", set_flags, "+UseSharedSpaces"},
    {"-Xverify", set_flags, "+BytecodeVerificationLocal +BytecodeVerificationRemote"},
    {"-Xverify:all", set_flags, "+BytecodeVerificationLocal +BytecodeVerificationRemote"},
    {"-Xfuture", set_flags, "+BytecodeVerificationLocal +BytecodeVerificationRemote"},
    {"-Xverify:remote", set_flags, "-BytecodeVerificationLocal +BytecodeVerificationRemote"},
    {"-Xverify:none", stop_verifying, "-BytecodeVerificationLocal -BytecodeVerificationRemote"},
    {"-Xlog", set_log, "all"},
    {"-Xlog:*", set_log, ""},
    {"-Xloggc:*", set_gc_log_file, NULL},
    {"-verbose", set_log, "class+load,class+unload"},
    {"-verbose:class", set_log, "class+load,class+unload"},
    {"-verbose:gc", set_log, "gc"},
    {"-Xbootclasspath/a:*", append_boot_path, NULL},
    {"-Xbootclasspath/p:*", refuse_removed, "-Xbootclasspath/p"},
    {"-Xbootclasspath:*", refuse_removed, "-Xbootclasspath"},
    {"-agentlib:*", add_agent, "="},
    {"-agentpath:*", add_agent, "="},
    {"-Xrun*", add_agent, ":"},
    {"-javaagent:*", add_java_agent, "="},
    {"-ea", set_assertions, NULL},
    {"-ea:*", set_assertions, NULL},
    {"-da", set_assertions, NULL},
    {"-da:*", set_assertions, NULL},
    {"-enableassertions", set_assertions, NULL},
    {"-enableassertions:*", set_assertions, NULL},
    {"-disableassertions", set_assertions, NULL},
    {"-disableassertions:*", set_assertions, NULL},
    {"-esa", set_system_assertions, NULL},
    {"-dsa", set_system_assertions, NULL},
    {"-enablesystemassertions", set_system_assertions, NULL},
    {"-disablesystemassertions", set_system_assertions, NULL},
    {"--enable-preview", enable_preview, NULL},
    {"--add-modules=*", add_numbered_property, "jdk.module.addmods."},
    {"--add-opens=*", add_numbered_property, "jdk.module.addopens."},
    {"--add-exports=*", add_numbered_property, "jdk.module.addexports."},
    {"--add-reads=*", add_numbered_property, "jdk.module.addreads."},
    {"--enable-native-access=*", add_numbered_property, "jdk.module.enable.native.access."},
    {"--patch-module=*", patch_module, "jdk.module.patch."},
    {"--limit-modules=*", set_named_property, "jdk.module.limitmods"},
    {"--module-path=*", set_named_property, "jdk.module.path"},
    {"--upgrade-module-path=*", set_named_property, "jdk.module.upgrade.path"},
    {"--illegal-access=*", ignore_illegal_access, NULL},
    {.name = "-Xint"},
    {.name = "-Xmixed"},
    {.name = "-Xcomp"},
    {.name = "-Xbatch"},
    {.name = "-Xdebug"},
    {.name = "-Xnoagent"},
    {.name = "-Xcheck:jni"},
    {.name = "-Xmaxjitcodesize*"},
    {.name = "-verbose:jni"},
    {.name = "-verbose:module"},
    {.name = "vfprintf"},
    {.name = "exit"},
    {.name = "abort"},
};

static bool apply(const char *word, bool ignore_unknown) {
    for (const Option *option = known_options; option < known_options + COUNT_OF(known_options); option++) {
        size_t length = strcspn(option->name, "*");
        if (strncmp(word, option->name, length) == 0 && (option->name[length] || !word[length]))
            return !option->apply || option->apply(option, word + length);
    }
    ignore_unknown |= FLAG(IgnoreUnrecognizedVMOptions);
    return (ignore_unknown && (after(word, "-X") || word[0] == '_')) ||
           arguments_refuse("Unrecognized option: %s", word);
}

/* These two change how other options are read, wherever they stand. */
static bool look_ahead(const char *word) {
    static const char *const models[] = {"current", "jdk7", "jdk6"};
    if (strcmp(word, "-XX:+IgnoreUnrecognizedVMOptions") == 0) return apply(word, false);
    const char *name = after(word, "-XX:SpillwayMemoryModel=");
    if (!name) return true;
    for (options.memory_model = 0; options.memory_model < COUNT_OF(models); options.memory_model++)
        if (strcmp(name, models[options.memory_model]) == 0) return true;
    return arguments_refuse("Improperly specified VM option '%s': the models are jdk6, jdk7 and current", word + 4);
}

/* The launcher's own properties are not the user's arguments. */
static void remember(const char *word) {
    if (!after(word, "-Djava.class.path") && !after(word, "-Dsun.java.command") && !after(word, "-Dsun.java.launcher"))
        VEC_PUSH(options.arguments, checked_strdup(word));
}

static bool start_gc_log(void) {
    const char *tags = FLAG(PrintGCDetails) ? "gc*" : "gc";
    if (FLAG(PrintGC)) log_line(LOG_WARNING, "gc", "-XX:+PrintGC is deprecated. Will use -Xlog:gc instead.");
    if (FLAG(PrintGCDetails))
        log_line(LOG_WARNING, "gc", "-XX:+PrintGCDetails is deprecated. Will use -Xlog:gc* instead.");
    if (!FLAG(PrintGC) && !FLAG(PrintGCDetails) && !gc_log_file) return true;
    AUTO_FREE char *request = checked_format("%s:%s", tags, gc_log_file ? gc_log_file : "");
    return log_configure(request);
}

/* For a flag that the class library obeys. */
static void pass_on(const Flag *flag, const char *key) {
    AUTO_FREE char *value = checked_format("%zu", flag->number);
    if (flag->given) options_set_property(key, value);
}

static void derive_properties(void) {
    if (management_agent_is_wanted()) add_module("jdk.management.agent");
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
    if (flag_arguments_choose_two_collectors()) fail_to_start("Multiple garbage collectors selected");
    const char *error = geometry_settle_flags();
    if (error) fail_to_start(error);
    if (options.memory_model == MEMORY_MODEL_CURRENT && FLAG(MaxMetaspaceSize) < SMALLEST_METASPACE)
        fail_to_start("OutOfMemoryError: Metaspace");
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
        fine = fine && apply(*word, arguments->ignoreUnrecognized);
        remember(*word);
        free(*word);
    }
    VEC_FREE(words);
    if (!fine || !start_gc_log()) return false;
    derive_properties();
    derive_options();
    if (!check_limits()) return false;
    flag_print_requested();
    return true;
}
