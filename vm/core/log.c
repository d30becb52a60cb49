#include "vm/core/log.h"

#include "vm/base/vec.h"
#include "vm/core/hooks.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* HotSpot's, so that a mistyped one is refused as it is there. */
static const char known_tags[] =
    "add,age,alloc,annotation,arguments,attach,barrier,biasedlocking,blocks,bot,breakpoint,bytecode,"
    "cds,census,class,classhisto,cleanup,codecache,compaction,compilation,condy,constantpool,"
    "constraints,container,coops,cpu,cset,data,datacreation,dcmd,decoder,defaultmethods,director,"
    "dump,dynamic,ergo,event,exceptions,exit,fingerprint,free,freelist,gc,handshake,hashtables,heap,"
    "humongous,ihop,iklass,indy,init,inlining,install,interpreter,itables,jfr,jit,jni,jvmci,jvmti,"
    "lambda,library,liveness,load,loader,logging,malloc,map,mark,marking,membername,memops,metadata,"
    "metaspace,methodcomparator,methodhandles,mirror,mmu,module,monitorinflation,monitormismatch,"
    "nestmates,nmethod,nmt,normalize,numa,objecttagging,obsolete,oldobject,oom,oopmap,oops,"
    "oopstorage,os,owner,pagesize,parser,patch,path,perf,periodic,phases,plab,placeholders,preorder,"
    "preview,promotion,protectiondomain,ptrqueue,purge,record,redefine,ref,refine,region,reloc,"
    "remset,resolve,safepoint,sampling,scavenge,sealed,setting,smr,stackbarrier,stackmap,stacktrace,"
    "stackwalk,start,startup,startuptime,state,stats,streaming,stringdedup,stringtable,subclass,"
    "survivor,suspend,sweep,symboltable,system,table,task,thread,throttle,time,timer,tlab,tracking,"
    "trimnative,unload,unshareable,update,valuebasedclasses,verification,verify,vmmutex,vmoperation,"
    "vmthread,vtables,vtablestubs,workgang";
static const char *const level_names[] = {"trace", "debug", "info", "warning", "error", "off"};

typedef enum { TIME, UTC_TIME, UPTIME, TIME_MS, UPTIME_MS, TIME_NS, UPTIME_NS, HOST, PID, TID, LEVEL, TAGS } Decorator;
static const char *const decorator_names[] = {"time,t",          "utctime,utc",  "uptime,u",       "timemillis,tm",
                                              "uptimemillis,um", "timenanos,tn", "uptimenanos,un", "hostname,hn",
                                              "pid,p",           "tid,ti",       "level,l",        "tags,tg"};
enum { DECORATOR_COUNT = TAGS + 1, DEFAULT_DECORATORS = 1 << UPTIME | 1 << LEVEL | 1 << TAGS, KEPT_FILES = 5 };

typedef struct {
    char *tags; /* joined by '+'; "" for all */
    bool and_others;
    LogLevel level;
} Selection;

typedef struct {
    char *name;
    FILE *file;
    VEC(Selection) selections; /* the last that matches decides */
    unsigned decorators;
    int widths[DECORATOR_COUNT]; /* a column is as wide as its widest entry so far */
} Output;

static VEC(Output) outputs;
static int64_t started_at;
static bool clock_started;

void log_start_clock(void) {
    started_at = upcalls.now();
    clock_started = true;
}

int64_t log_uptime(void) { return clock_started ? upcalls.now() - started_at : 0; }

static bool list_has(const char *list, const char *word, size_t length) {
    for (size_t n; *list; list += n + (list[n] != 0))
        if ((n = strcspn(list, ",+")) == length && strncasecmp(list, word, n) == 0) return true;
    return false;
}

static bool list_includes(const char *list, const char *words) {
    for (size_t n; *words; words += n + (words[n] != 0))
        if (!list_has(list, words, n = strcspn(words, ",+"))) return false;
    return true;
}

static Output *add_output(const char *name, FILE *file) {
    VEC_PUSH(outputs, (Output){.name = checked_strdup(name), .file = file, .decorators = DEFAULT_DECORATORS});
    return &outputs.items[outputs.count - 1];
}

static void open_standard_outputs(void) {
    if (outputs.count) return;
    Output *out = add_output("stdout", stdout);
    VEC_PUSH(out->selections, (Selection){checked_strdup(""), true, LOG_WARNING});
    add_output("stderr", stderr);
}

static bool wants(const Output *output, LogLevel level, const char *tags) {
    for (size_t i = output->selections.count; i-- > 0;) {
        const Selection *selection = &output->selections.items[i];
        if (list_includes(tags, selection->tags) && (selection->and_others || list_includes(selection->tags, tags)))
            return level >= selection->level;
    }
    return false;
}

bool log_is_on(LogLevel level, const char *tags) {
    open_standard_outputs();
    FOR_EACH (output, outputs)
        if (wants(output, level, tags)) return true;
    return false;
}

static char *format_date(struct timespec now, bool utc) {
    struct tm parts;
    (utc ? gmtime_r : localtime_r)(&now.tv_sec, &parts);
    char date[32], zone[8];
    strftime(date, sizeof date, "%FT%T", &parts);
    strftime(zone, sizeof zone, "%z", &parts);
    return checked_format("%s.%03ld%s", date, now.tv_nsec / 1000000, zone);
}

static char *decoration(Decorator decorator, LogLevel level, const char *tags) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char host[256] = "";
    switch (decorator) {
    case TIME:
    case UTC_TIME: return format_date(now, decorator == UTC_TIME);
    case UPTIME: return checked_format("%.3fs", (double)log_uptime() / 1e9);
    case TIME_MS: return checked_format("%ldms", now.tv_sec * 1000 + now.tv_nsec / 1000000);
    case UPTIME_MS: return checked_format("%ldms", log_uptime() / 1000000);
    case TIME_NS: return checked_format("%ldns", started_at + log_uptime());
    case UPTIME_NS: return checked_format("%ldns", log_uptime());
    case HOST: gethostname(host, sizeof host - 1); return checked_strdup(host);
    case PID: return checked_format("%d", getpid());
    case TID: return checked_format("%d", gettid());
    case LEVEL: return checked_strdup(level_names[level]);
    default: return checked_strdup(tags);
    }
}

void log_line(LogLevel level, const char *tags, const char *format, ...) {
    open_standard_outputs();
    FOR_EACH (output, outputs) {
        if (!wants(output, level, tags)) continue;
        for (Decorator decorator = TIME; decorator <= TAGS; decorator++) {
            if (!(output->decorators >> decorator & 1)) continue;
            AUTO_FREE char *text = decoration(decorator, level, tags);
            output->widths[decorator] = fprintf(output->file, "[%-*s]", output->widths[decorator], text) - 2;
        }
        if (output->decorators) fputc(' ', output->file);
        va_list arguments;
        va_start(arguments, format);
        vfprintf(output->file, format, arguments);
        va_end(arguments);
        fputc('\n', output->file);
        fflush(output->file);
    }
}

static bool reject(const char *format, const char *part) {
    AUTO_FREE char *message = checked_format(format, part);
    log_line(LOG_ERROR, "logging", "%s", message);
    return false;
}

/* %p stands for the process and %t for the time. */
static char *expand_file_name(const char *name) {
    const char *mark = strchr(name, '%');
    if (!mark) return checked_strdup(name);
    char part[32] = "%";
    time_t now = time(NULL);
    if (mark[1] == 'p') snprintf(part, sizeof part, "%d", getpid());
    if (mark[1] == 't') strftime(part, sizeof part, "%F_%H-%M-%S", localtime(&now));
    AUTO_FREE char *rest = expand_file_name(mark + (part[0] == '%' ? 1 : 2));
    return checked_format("%.*s%s%s", (int)(mark - name), name, part, rest);
}

/* The log of an earlier run moves to the first free numbered name, or to the last of them. */
static void keep_earlier_log(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) return;
    for (int number = 0; number < KEPT_FILES; number++) {
        AUTO_FREE char *numbered = checked_format("%s.%d", path, number);
        if (number + 1 < KEPT_FILES && access(numbered, F_OK) == 0) continue;
        rename(path, numbered);
        return;
    }
}

static Output *find_output(const char *name, const char *file_options) {
    if (strncmp(name, "file=", 5) == 0) name += 5;
    FOR_EACH (output, outputs)
        if (strcmp(output->name, *name ? name : "stdout") == 0) return output;
    size_t length = strlen(name);
    bool quoted = length >= 2 && name[0] == '"' && name[length - 1] == '"';
    AUTO_FREE char *unquoted = checked_format("%.*s", (int)length - 2 * quoted, name + quoted);
    AUTO_FREE char *path = expand_file_name(unquoted);
    if (!strstr(file_options, "filecount=0")) keep_earlier_log(path);
    FILE *file = fopen(path, "we");
    if (file) return add_output(name, file);
    reject("Error opening log file '%s': %m", path);
    return NULL;
}

/* "gc+heap*=debug" */
static bool parse_selection(char *text, Selection *selection) {
    char *tags = strsep(&text, "=");
    *selection = (Selection){.level = text ? LOG_TRACE : LOG_INFO};
    while (text && strcasecmp(text, level_names[selection->level]) != 0)
        if (selection->level++ == LOG_OFF) return reject("Invalid level '%s' in log selection.", text);
    size_t length = strlen(tags);
    selection->and_others = length && tags[length - 1] == '*';
    if (selection->and_others) tags[length - 1] = 0;
    if (strcasecmp(tags, "all") == 0) tags[0] = 0;
    if (!list_includes(known_tags, tags)) return reject("Invalid tag '%s' in log selection.", tags);
    selection->and_others |= !tags[0];
    selection->tags = checked_strdup(tags);
    return true;
}

static bool parse_decorators(char *text, unsigned *decorators) {
    *decorators = 0;
    if (strcasecmp(text, "none") == 0) return true;
    for (char *name; (name = strsep(&text, ","));) {
        unsigned index = 0;
        while (!list_has(decorator_names[index], name, strlen(name)))
            if (++index == DECORATOR_COUNT) return reject("Invalid decorator '%s'.", name);
        *decorators |= 1U << index;
    }
    return true;
}

/* Cuts off the text up to the next colon that is not in quotes. */
static char *next_part(char **text) {
    char *part = *text, *end = part;
    for (bool quoted = false; *end && (quoted || *end != ':'); end++) quoted ^= *end == '"';
    *text = end + (*end != 0);
    *end = 0;
    return part;
}

bool log_configure(const char *request) {
    open_standard_outputs();
    if (strcmp(request, "async") == 0) return true;
    if (strcmp(request, "disable") == 0) {
        FOR_EACH (output, outputs) output->selections.count = 0;
        return true;
    }
    AUTO_FREE char *copy = checked_strdup(request);
    char *rest = copy, *selections = next_part(&rest), *name = next_part(&rest), *decorators = next_part(&rest);
    Output *output = find_output(name, rest);
    if (!output || (*decorators && !parse_decorators(decorators, &output->decorators))) return false;
    for (char *text; (text = strsep(&selections, ","));) {
        Selection selection;
        if (!parse_selection(text, &selection)) return false;
        VEC_PUSH(output->selections, selection);
    }
    return true;
}

void log_set_verbose(VerboseTopic topic, bool on) {
    static const char *const requests[][2] = {{"gc=off", "gc"},
                                              {"class+load=off,class+unload=off", "class+load,class+unload"}};
    UNCHECKED(log_configure(requests[topic][on]));
}
