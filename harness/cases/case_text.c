#include "harness/cases/case_text.h"

#include "harness/support/str.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    Pool *pool;
    FILE *stream;
    const char *folder;
    int indent;
    bool failed;
} Writer;

/* A JSON string is a YAML string. */
static const char *quote(Writer *w, const char *text) {
    json_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    const char *copy = pool_copy(w->pool, quoted ? quoted : "");
    w->failed |= !quoted;
    free(quoted);
    json_decref(string);
    return copy;
}

static void put(Writer *w, const char *key, const char *value) {
    fprintf(w->stream, "%*s%s:%s%s\n", w->indent, "", key, *value ? " " : "", value);
}

static void put_text(Writer *w, const char *key, const char *text) {
    if (text) put(w, key, quote(w, text));
}

static void put_flag(Writer *w, const char *key, bool flag) {
    if (flag) put(w, key, "true");
}

static void put_texts(Writer *w, const char *key, TextList texts) {
    TextList quoted = {0};
    FOR_EACH (text, texts) str_add(w->pool, &quoted, quote(w, *text));
    if (texts.count) put(w, key, pool_format(w->pool, "[%s]", text_join(w->pool, quoted, ", ")));
}

static void put_seconds(Writer *w, const char *key, double seconds) {
    if (seconds > 0) put(w, key, pool_format(w->pool, "%.10gs", seconds));
}

static const char *relative(const Writer *w, const char *path) {
    size_t length = strlen(w->folder);
    if (str_equal(path, w->folder)) return ".";
    return str_starts(path, w->folder) && path[length] == '/' ? path + length + 1 : path;
}

static void put_program(Writer *w, const Program *program) {
    TextList files = {0}, classpath = {0};
    FOR_EACH (source, program->sources) {
        if (source->language == SOURCE_C)
            put_text(w, "native", source->path ? relative(w, source->path) : source->node->text);
        else if (source->path)
            str_add(w->pool, &files, relative(w, source->path));
        else
            put_text(w, source->language == SOURCE_JAVA ? "java" : "jasm", source->node->text);
    }
    FOR_EACH (entry, program->classpath) str_add(w->pool, &classpath, relative(w, *entry));
    put_texts(w, "files", files);
    put_texts(w, "classpath", classpath);
    put_text(w, "main", program->main);
    put_texts(w, "args", program->args);
    put_text(w, "stdin", program->input);
}

static void put_sweep(Writer *w, const Sweep *sweep) {
    put_text(w, "class", sweep->class_name);
    put_texts(w, "regions", sweep->regions);
    if (sweep->always) put(w, "times", "always");
    put_flag(w, "all", sweep->all);
    if (sweep->budget != SWEEP_DEFAULT_BUDGET_SECONDS) put_seconds(w, "budget", sweep->budget);
    put_texts(w, "include", sweep->include);
    put_texts(w, "exclude", sweep->exclude);
    put_flag(w, "every-call", sweep->every_call);
    put_flag(w, "jdk-internals", sweep->jdk_internals);
    put_texts(w, "fail-on", sweep->fail_on);
    put_texts(w, "known", sweep->known);
}

static void put_limits(Writer *w, const int64_t *limits) {
    TextList parts = {0};
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (limits[limit] > 0)
            STR_ADDF(w->pool, &parts, "%s: %jd", vocabulary_limit_keys[limit], (intmax_t)limits[limit]);
    if (parts.count) put(w, "limits", pool_format(w->pool, "{%s}", text_join(w->pool, parts, ", ")));
}

Bytes case_text_of_sweep(Pool *pool, const Case *c, const char *folder) {
    Bytes text = {0};
    Writer w = {pool, pool_open_memstream(&text.data, &text.length), folder, .indent = 4};
    fprintf(w.stream, "cases:\n  - name: %s\n", quote(&w, c->name));
    put_text(&w, "why", c->why);
    put_limits(&w, c->limits);
    put_texts(&w, "flags", c->flags);
    put_seconds(&w, "timeout", c->timeout);
    put(&w, "program", "");
    w.indent = 6;
    put_program(&w, &c->program);
    fputs("    sweep:\n", w.stream);
    put_sweep(&w, c->sweep);
    fclose(w.stream);
    Bytes copy = {w.failed ? NULL : pool_copy_bytes(pool, text.data, text.length), text.length};
    free(text.data);
    return copy;
}
