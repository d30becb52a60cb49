#include "vm/tools/live/commands.h"

#include "vm/core/exception.h"
#include "vm/core/flags.h"
#include "vm/core/log.h"
#include "vm/core/options.h"
#include "vm/exec/call.h"
#include "vm/jvmti/events.h"
#include "vm/loader/boot_lookup.h"
#include "vm/memory/collector.h"
#include "vm/memory/gc_log.h"
#include "vm/memory/intern.h"
#include "vm/memory/java_string.h"
#include "vm/memory/throwable_text.h"
#include "vm/threads/clock.h"
#include "vm/threads/java_thread.h"
#include "vm/tools/dump/heap_dump.h"
#include "vm/tools/live/memory_report.h"
#include "vm/tools/live/thread_dump.h"

#include <string.h>

enum { MAX_WORDS = 8 };

typedef struct {
    Thread *thread;
    FILE *out;
    char *words[MAX_WORDS + 1]; /* after the command's name, ending with NULL */
} Request;

/* "" if it is given with no value, and NULL if it is not given. */
static const char *option_value(const Request *request, const char *name) {
    for (char *const *word = request->words; *word; word++) {
        size_t length = strcspn(*word, "=");
        if (length == strlen(name) && strncmp(*word, name, length) == 0) return *word + length + ((*word)[length] != 0);
    }
    return NULL;
}

static bool is_set(const Request *request, const char *name) {
    const char *value = option_value(request, name);
    return value && strcmp(value, "false") != 0;
}

static const char *operand(const Request *request) {
    char *const *word = request->words;
    while (*word && **word == '-') word++;
    return *word ? *word : "";
}

static bool report_exception(Thread *t, FILE *out) {
    AUTO_FREE char *text = throwable_text(exception_take(t));
    fprintf(out, "%s\n", text);
    return false;
}

static bool become_java_thread(Thread *t) {
    return t->object || java_thread_attach(t, "Attach Listener", handle_new(t, java_thread_system_group()), true);
}

/* `text` is the method's one argument, or NULL. */
static bool call_static(Thread *t, FILE *out, const char *class_name, const char *name, const char *descriptor,
                        const char *text, Value *result) {
    Class *cache, *klass = become_java_thread(t) ? boot_lookup_class(t, class_name, &cache) : NULL;
    Object *argument = klass && text ? string_from_text(t, text) : NULL;
    if (t->exception) return report_exception(t, out);
    return java_call(t, boot_lookup_method(klass, name, descriptor), ARGUMENTS(REF_VALUE(argument)), result) ||
           report_exception(t, out);
}

bool commands_load_module(Thread *t, FILE *out, const char *name) {
    return call_static(t, out, "jdk/internal/module/Modules", "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;",
                       name, NULL);
}

static bool print_properties(Thread *t, FILE *out, const char *serializer) {
    Value bytes;
    if (!call_static(t, out, "jdk/internal/vm/VMSupport", serializer, "()[B", NULL, &bytes)) return false;
    fwrite(ARRAY_DATA(char, bytes.l), 1, bytes.l->length, out);
    return true;
}

bool commands_agent_properties(Thread *t, FILE *out) {
    return print_properties(t, out, "serializeAgentPropertiesToByteArray");
}

static bool system_properties(const Request *request) {
    return print_properties(request->thread, request->out, "serializePropertiesToByteArray");
}

/* The agent is in a module of the application class loader. */
static bool start_local_agent(const Request *request) {
    Thread *t = request->thread;
    if (!commands_load_module(t, request->out, "jdk.management.agent")) return false;
    JNIEnv *env = &t->jni;
    jclass agent = (*env)->FindClass(env, "jdk/internal/agent/Agent");
    jmethodID start = agent ? (*env)->GetStaticMethodID(env, agent, "startLocalManagementAgent", "()V") : NULL;
    if (start) (*env)->CallStaticVoidMethod(env, agent, start);
    return !t->exception || report_exception(t, request->out);
}

bool commands_histogram(FILE *out, bool all, const char *path) {
    FILE *file = *path ? fopen(path, "wxe") : out;
    if (!file) {
        fprintf(out, "Unable to create %s: %m\n", path);
        return false;
    }
    if (!all) collector_run_full("Heap Inspection Initiated GC", false);
    memory_report_histogram(file);
    if (file == out) return true;
    bool is_written = fclose(file) == 0;
    fprintf(out, "Heap inspection file %s: %s\n", is_written ? "created" : "incomplete", path);
    return is_written;
}

bool commands_dump_heap(FILE *out, const char *path, bool all, const char *gzip_level) {
    if (!*path) {
        fputs("No dump file specified\n", out);
        return false;
    }
    if (*gzip_level && (*gzip_level < '1' || *gzip_level > '9' || gzip_level[1])) {
        fprintf(out, "Compression level out of range (1-9): %s\n", gzip_level);
        return false;
    }
    if (!all) collector_run_full("Heap Dump Initiated GC", false);
    return heap_dump_and_report(out, path, *gzip_level ? *gzip_level - '0' : 0, NULL);
}

static bool class_histogram(const Request *request) {
    return commands_histogram(request->out, is_set(request, "-all"), "");
}

static bool heap_dump(const Request *request) {
    return commands_dump_heap(request->out, operand(request), is_set(request, "-all"),
                              option_value(request, "-gz") ?: "");
}

static void run_collector(const Request *request) { collector_run_full("Diagnostic Command", false); }
static void heap_info(const Request *request) { gc_log_describe_heap(request->out); }
static void thread_print(const Request *request) { thread_dump_print(request->out, is_set(request, "-l")); }
static void metaspace(const Request *request) { memory_report_metaspace(request->out); }
static void string_table(const Request *request) { intern_print_statistics(request->out); }
static void data_dump(const Request *request) { events_post_data_dump(request->thread); }
static void flags(const Request *request) {
    (is_set(request, "-all") ? flag_print_all : flag_print_changed)(request->out);
}
static void uptime(const Request *request) {
    fprintf(request->out, "%.3f s\n", (double)log_uptime() / NANOS_PER_SECOND);
}

static void version(const Request *request) {
    const char *release = options_property("java.vm.version");
    fprintf(request->out, "%s version %s\nJDK %.*s\n", options_property("java.vm.name"), release,
            (int)strcspn(release, "+-"), release);
}

static void command_line(const Request *request) {
    AUTO_FREE char *arguments = options_argument_line();
    fprintf(request->out, "VM Arguments:\njvm_args: %s\njava_command: %s\njava_class_path (initial): %s\n", arguments,
            options_property("sun.java.command") ?: "<unknown>", options_property("java.class.path"));
}

static bool help(const Request *request);

typedef struct {
    CommandHelp help;
    void (*print)(const Request *request); /* for one that cannot fail */
    bool (*attempt)(const Request *request);
} Command;

static const Command commands[] = {
    {{"GC.class_histogram", "[-all]", "Count the instances of each class; -all counts unreachable ones too."},
     .attempt = class_histogram},
    {{"GC.heap_dump", "[-all] [-gz=LEVEL] FILE", "Write the heap to a new HPROF file."}, .attempt = heap_dump},
    {{"GC.heap_info", "", "Show how full each space of the heap is."}, .print = heap_info},
    {{"GC.run", "", "Run a full collection."}, .print = run_collector},
    {{"JVMTI.data_dump", "", "Ask agents to dump their data."}, .print = data_dump},
    {{"ManagementAgent.start_local", "", "Start the local JMX agent."}, .attempt = start_local_agent},
    {{"Thread.print", "[-l] [-e]", "Show all threads and any deadlock; -l adds java.util.concurrent's locks."},
     .print = thread_print},
    {{"VM.command_line", "", "Show the command line that started the VM."}, .print = command_line},
    {{"VM.flags", "[-all]", "Show the flags that were set, or all of them."}, .print = flags},
    {{"VM.metaspace", "", "Show the class metadata that each loader holds."}, .print = metaspace},
    {{"VM.stringtable", "", "Show statistics of the interned strings."}, .print = string_table},
    {{"VM.system_properties", "", "Show the system properties."}, .attempt = system_properties},
    {{"VM.uptime", "", "Show how long the VM has run."}, .print = uptime},
    {{"VM.version", "", "Show the VM's name and version."}, .print = version},
    {{"help", "[COMMAND]", "List the commands, or describe one."}, .attempt = help},
};

const CommandHelp *commands_help(size_t index) { return index < COUNT_OF(commands) ? &commands[index].help : NULL; }

static const Command *find_command(FILE *out, const char *name) {
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++)
        if (strcmp(command->help.name, name) == 0) return command;
    fprintf(out, "java.lang.IllegalArgumentException: Unknown diagnostic command %s; `help` lists them\n", name);
    return NULL;
}

static bool help(const Request *request) {
    if (*operand(request)) {
        const Command *command = find_command(request->out, operand(request));
        if (command)
            fprintf(request->out, "%s\n%s\n\nSyntax: %s %s\n", command->help.name, command->help.description,
                    command->help.name, command->help.syntax);
        return command != NULL;
    }
    fputs("The following commands are available:\n", request->out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) fprintf(request->out, "%s\n", commands[i].help.name);
    fputs("\nFor more information about a specific command use 'help <command>'.\n", request->out);
    return true;
}

/* Cuts the next word out of the line, without its quotes. NULL if there is none. */
static char *next_word(char **line) {
    char *word = *line + strspn(*line, " "), *in = word, *out = word, quote = 0;
    if (!*word) return NULL;
    for (; *in && (quote || *in != ' '); in++) {
        if (*in == quote)
            quote = 0;
        else if (!quote && (*in == '"' || *in == '\''))
            quote = *in;
        else
            *out++ = *in;
    }
    *line = *in ? in + 1 : in;
    *out = '\0';
    return word;
}

static bool is_in_syntax(const char *syntax, const char *word, int operands_before) {
    if (*word != '-') return !operands_before && (strstr(syntax, "FILE") || strstr(syntax, "COMMAND"));
    AUTO_FREE char *option = checked_format("[%.*s", (int)strcspn(word, "="), word);
    const char *found = strstr(syntax, option);
    return found && strchr("]=", found[strlen(option)]);
}

bool commands_run(Thread *t, FILE *out, const char *line) {
    AUTO_FREE char *copy = checked_strdup(line);
    char *rest = copy;
    const Command *command = find_command(out, next_word(&rest) ?: "help");
    if (!command) return false;
    Request request = {.thread = t, .out = out};
    for (int count = 0, operands = 0; (request.words[count] = next_word(&rest)); count++) {
        if (count == MAX_WORDS || !is_in_syntax(command->help.syntax, request.words[count], operands)) {
            fprintf(out,
                    "java.lang.IllegalArgumentException: Unknown argument '%s' in diagnostic command. Syntax: %s %s\n",
                    request.words[count], command->help.name, command->help.syntax);
            return false;
        }
        operands += *request.words[count] != '-';
    }
    if (command->attempt) return command->attempt(&request);
    command->print(&request);
    return true;
}
