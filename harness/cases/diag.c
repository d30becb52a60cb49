#include "harness/cases/diag.h"

#include "harness/support/str.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SHOWN = 50, LONGEST_MESSAGE = 1000, EXCERPT_WIDTH = 140, EXCERPT_LEAD = 60 };

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

static bool ends_line(const char *at) { return *at == '\n' || (*at == '\r' && at[1] != '\n'); }

const char *diag_line(Diag *diag, uint32_t line) {
    const char *at = diag->text.data;
    if (memchr(at, '\0', diag->text.length)) return ""; /* UTF-16 cannot be shown as it is */
    if (str_starts(at, "\xEF\xBB\xBF")) at += 3;
    for (; *at && line > 1; at++) line -= ends_line(at);
    return pool_copy_bytes(diag->pool, at, strcspn(at, "\r\n"));
}

Span diag_span_at(const Diag *diag, size_t offset) {
    Span span = {1, 1, 1};
    for (size_t i = 0; i < offset && i < diag->text.length; i++) {
        span.column += !continues_character(diag->text.data[i]);
        if (ends_line(&diag->text.data[i])) span = (Span){span.line + 1, 1, 1};
    }
    return span;
}

static const char *label(const Diag *diag, const char *word, const char *colour) {
    const char *no_colour = getenv("NO_COLOR");
    bool coloured = isatty(fileno(diag->stream)) && !(no_colour && *no_colour);
    return coloured ? pool_format(diag->pool, "\033[1;%sm%s\033[0m", colour, word) : word;
}

/* The file's own control characters must not reach the terminal. */
static void put_printable(FILE *stream, char byte) {
    fputc((unsigned char)byte < ' ' || byte == 0x7F ? ' ' : byte, stream);
}

static void put_message(const Diag *diag, const char *message) {
    for (; *message; message++) put_printable(diag->stream, *message);
    fputc('\n', diag->stream);
}

static void put_excerpt(Diag *diag, Span span) {
    const char *line = diag_line(diag, span.line);
    if (!*line) return;
    uint32_t first = span.column > EXCERPT_WIDTH ? span.column - EXCERPT_LEAD : 1, column = 0;
    int gutter = fprintf(diag->stream, "%5u ", span.line);
    fputs("| ", diag->stream);
    for (; *line && (column += !continues_character(*line)) <= first + EXCERPT_WIDTH; line++)
        if (column >= first) put_printable(diag->stream, *line);
    fprintf(diag->stream, "\n%*s| %*s^", gutter, "", (int)(span.column - first), "");
    for (uint32_t i = 1; i < span.width && span.column + i <= column; i++) fputc('^', diag->stream);
    fputc('\n', diag->stream);
}

static bool is_new(Diag *diag, Span span, const char *message) {
    void **seen =
        table_slot(diag->pool, &diag->seen, pool_format(diag->pool, "%u:%u %s", span.line, span.column, message));
    if (*seen) return false;
    *seen = diag;
    return true;
}

void diag_error(Diag *diag, Span span, const char *format, ...) {
    diag->errors++;
    diag->last_shown = false;
    if (!diag->stream || diag->seen.count > MOST_SHOWN) return;
    char message[LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (!is_new(diag, span, message)) return;
    if (diag->seen.count > MOST_SHOWN) {
        fprintf(diag->stream, "%s: more errors are not shown\n", diag->path);
        return;
    }
    diag->last_shown = true;
    fprintf(diag->stream, "%s:%u:%u: %s ", diag->path, span.line, span.column, label(diag, "error:", "31"));
    put_message(diag, message);
    put_excerpt(diag, span);
}

void diag_help(Diag *diag, const char *format, ...) {
    if (!diag->last_shown) return;
    char message[LONGEST_MESSAGE];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    fprintf(diag->stream, "%s ", label(diag, "help:", "36"));
    put_message(diag, message);
}

void diag_help_choose(Diag *diag, const char *text, const char *const *words) {
    if (!diag->last_shown) return;
    const char *nearest = str_nearest(text, words);
    if (nearest)
        diag_help(diag, "did you mean `%s`?", nearest);
    else
        diag_help(diag, "use %s", str_choices(diag->pool, words));
}
