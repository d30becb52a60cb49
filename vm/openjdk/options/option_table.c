#include "vm/openjdk/options/option_table.h"

#include "vm/base/prefix.h"
#include "vm/classfile/descriptor.h"
#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/core/options.h"
#include "vm/openjdk/options/complaint.h"
#include "vm/openjdk/options/flag_arguments.h"

#include <string.h>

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
    const char *rest = after_prefix(key, "jdk.module.");
    for (size_t i = 0; rest && i < COUNT_OF(reserved); i++)
        if (after_prefix(rest, reserved[i])) return true;
    return false;
}

static bool add_numbered_property(const Option *option, const char *value) {
    size_t number = 0;
    FOR_EACH (property, options.properties) number += after_prefix(property->key, option->text) != NULL;
    AUTO_FREE char *key = checked_format("%s%zu", option->text, number);
    options_set_property(key, value);
    return true;
}

void option_table_add_module(const char *name) {
    add_numbered_property(&(Option){.text = "jdk.module.addmods."}, name);
}

static bool check_still_supported(const char *key, const char *value) {
    const char *advice = NULL;
    if (strcmp(key, "java.ext.dirs") == 0) advice = " Use -classpath instead.";
    if (strcmp(key, "java.endorsed.dirs") == 0)
        advice = "Endorsed standards and standalone APIs\nin modular form will be supported via the concept of "
                 "upgradeable modules.";
    if (!advice || !value || !*value || strcmp(value, "\"\"") == 0) return true;
    AUTO_FREE char *message = checked_format("-D%s=%s is not supported. %s", key, value, advice);
    return complaint_refuse_on_stdout(message);
}

static bool define_property(const Option *option, const char *value) {
    AUTO_FREE char *key = checked_strdup(value);
    char *rest = key;
    strsep(&rest, "=");
    if (!check_still_supported(key, rest)) return false;
    if (is_reserved_for_modules(key))
        complaint_warn(
            "Ignoring system property options whose names match the '-Djdk.module.*'. names that are reserved for "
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
    if (!path) return complaint_refuse_on_stdout("Missing '=' in --patch-module specification");
    FOR_EACH (patch, options.module_patches)
        if (strcmp(module, "java.base") == 0 && strcmp(patch->key, module) == 0)
            complaint_fail_to_start("Cannot specify java.base more than once to --patch-module");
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
    VEC_PUSH(options.agents, (AgentOption){library, rest, after_prefix(option->name, "-agentpath") != NULL});
    if (strcmp(library, "instrument") == 0) option_table_add_module("java.instrument");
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
        if (!flag_arguments_apply(setting)) return false;
    return true;
}

static bool set_flag(const Option *option, const char *value) { return flag_arguments_apply(value); }

static bool stop_verifying(const Option *option, const char *value) {
    complaint_warn(
        "Options -Xverify:none and -noverify were deprecated in JDK 13 and will likely be removed in a future "
        "release.");
    return set_flags(option, value);
}

static bool ignore_illegal_access(const Option *option, const char *value) {
    AUTO_FREE char *message = checked_format("Ignoring option --illegal-access=%s; support was removed in 17.0", value);
    complaint_warn(message);
    return true;
}

static bool refuse_size(const Option *option, const char *value) {
    return complaint_refuse("Invalid %s size: %.4s%s", option->text, option->name, value);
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
               complaint_refuse("The specified size exceeds the maximum representable size.");
    flag_set(FLAG_ROW(ThreadStackSize), ALIGN_UP(size, KIB) / KIB, FLAG_BY_COMMAND_LINE);
    return true;
}

static bool set_log(const Option *option, const char *value) {
    AUTO_FREE char *request = checked_format("%s%s", option->text, value);
    return log_configure(request) ||
           complaint_refuse("Invalid -Xlog option '-Xlog:%s', see error log for details.", request);
}

static char *gc_log_file;

static bool set_gc_log_file(const Option *option, const char *value) {
    log_line(LOG_WARNING, "gc", "-Xloggc is deprecated. Will use -Xlog:gc:%s instead.", value);
    free(gc_log_file);
    gc_log_file = checked_strdup(value);
    return true;
}

static bool refuse_removed(const Option *option, const char *value) {
    return complaint_refuse("%s is no longer a supported option.", option->text);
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

bool option_table_apply(const char *word, bool ignore_unknown) {
    for (const Option *option = known_options; option < known_options + COUNT_OF(known_options); option++) {
        size_t length = strcspn(option->name, "*");
        if (strncmp(word, option->name, length) == 0 && (option->name[length] || !word[length]))
            return !option->apply || option->apply(option, word + length);
    }
    ignore_unknown |= FLAG(IgnoreUnrecognizedVMOptions);
    return (ignore_unknown && (after_prefix(word, "-X") || word[0] == '_')) ||
           complaint_refuse("Unrecognized option: %s", word);
}

bool option_table_start_gc_log(void) {
    const char *tags = FLAG(PrintGCDetails) ? "gc*" : "gc";
    if (FLAG(PrintGC)) log_line(LOG_WARNING, "gc", "-XX:+PrintGC is deprecated. Will use -Xlog:gc instead.");
    if (FLAG(PrintGCDetails))
        log_line(LOG_WARNING, "gc", "-XX:+PrintGCDetails is deprecated. Will use -Xlog:gc* instead.");
    if (!FLAG(PrintGC) && !FLAG(PrintGCDetails) && !gc_log_file) return true;
    AUTO_FREE char *request = checked_format("%s:%s", tags, gc_log_file ? gc_log_file : "");
    return log_configure(request);
}
