/* text.c: escaping, and the small phrases that all views share. */
#include "reports/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

TextEscapes text_markup_escapes = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"};

/* The length of the well-formed UTF-8 sequence at `at`, or 0. */
static size_t decode(const unsigned char *at, size_t left, uint32_t *point) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    *point = *at;
    if (*at < 0x80) return 1;
    size_t length = *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : 2;
    if (*at < 0xC2 || *at > 0xF4 || length > left) return 0;
    *point &= 0x7F >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) return 0;
        *point = *point << 6 | (at[i] & 0x3F);
    }
    bool surrogate = *point >= 0xD800 && *point <= 0xDFFF;
    return *point < least[length] || *point > 0x10FFFF || surrogate ? 0 : length;
}

static bool is_spelled_out(uint32_t point, TextForm form) {
    if (form == TEXT_DATA) return point == 0;
    if (point == '\n' || point == '\t') return form == TEXT_LINE;
    bool control = point < 0x20 || (point >= 0x7F && point <= 0x9F);
    bool rearranges = (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    return control || rearranges || point == 0xFFFE || point == 0xFFFF; /* XML forbids the last two */
}

static void put_bytes(FILE *stream, const unsigned char *at, size_t left, TextForm form, TextEscapes escapes) {
    while (left) {
        uint32_t point;
        size_t length = decode(at, left, &point);
        if (length && !is_spelled_out(point, form)) {
            if (escapes && point < 0x80 && escapes[point])
                fputs(escapes[point], stream);
            else
                fwrite_unlocked(at, 1, length, stream);
        } else {
            fputs(escapes && escapes['\\'] ? escapes['\\'] : "\\", stream);
            if (length > 1)
                fprintf(stream, "u%04" PRIx32, point);
            else if (*at == '\n' || *at == '\t')
                fputc(*at == '\n' ? 'n' : 't', stream);
            else
                fprintf(stream, "x%02x", *at);
        }
        length += !length;
        at += length;
        left -= length;
    }
}

char *text_from_bytes(Pool *pool, const void *bytes, size_t length, TextForm form) {
    char *buffer = NULL;
    size_t size = 0;
    FILE *stream = pool_open_memstream(&buffer, &size);
    put_bytes(stream, bytes, length, form, NULL);
    fclose(stream);
    char *text = pool_copy_bytes(pool, buffer, size);
    free(buffer);
    return text;
}

char *text_as(Pool *pool, const char *text, TextForm form) {
    return text_from_bytes(pool, text, text ? strlen(text) : 0, form);
}

void text_put(FILE *stream, const char *text, TextForm form, TextEscapes escapes) {
    if (text) put_bytes(stream, (const unsigned char *)text, strlen(text), form, escapes);
}

void text_put_logged(FILE *stream, const char *text) {
    /* GitHub obeys `##[` anywhere in a line, and Azure `##vso[`. Callers see to it that no line starts with `::`. */
    static TextEscapes no_hashes = {['#'] = "\\x23"};
    bool command = text && (strstr(text, "##[") || strstr(text, "##vso["));
    text_put(stream, text, TEXT_LINE, command ? no_hashes : NULL);
}

void text_complain(const char *format, ...) {
    int cause = errno;
    va_list arguments;
    va_start(arguments, format);
    char *message = NULL;
    int length = vasprintf(&message, format, arguments);
    va_end(arguments);
    fputs("spillway: error: ", stderr);
    text_put_logged(stderr, length < 0 ? format : message);
    fputc('\n', stderr);
    if (length >= 0) free(message);
    errno = cause;
}

TextList text_lines(Pool *pool, const char *text) {
    TextList lines = {0};
    while (text && *text) {
        const char *end = strchrnul(text, '\n');
        *LIST_ADD(pool, lines) = pool_copy_bytes(pool, text, end - text);
        text = *end ? end + 1 : end;
    }
    return lines;
}

char *text_join(Pool *pool, TextList parts, const char *separator) {
    size_t length = 0;
    FOR_EACH (part, parts) length += strlen(*part) + strlen(separator);
    char *joined = pool_alloc(pool, length + 1), *end = joined;
    FOR_EACH (part, parts) end = stpcpy(part == parts.items ? end : stpcpy(end, separator), *part);
    return joined;
}

char *text_size(Pool *pool, int64_t bytes) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    if (bytes < 1024) return pool_format(pool, "%" PRId64 " B", bytes);
    double amount = (double)bytes / 1024;
    size_t unit = 0;
    for (; amount >= 1024; unit++) amount /= 1024;
    return pool_format(pool, "%.*f %s", amount < 100 && amount != (double)(int)amount, amount, units[unit]);
}

char *text_number(Pool *pool, int64_t number) {
    if (number < 1000) return pool_format(pool, "%" PRId64, number);
    return pool_format(pool, "%s,%03d", text_number(pool, number / 1000), (int)(number % 1000));
}

char *text_count(Pool *pool, int64_t count, const char *noun) {
    const char *plural = noun[strlen(noun) - 1] == 's' ? "es" : "s";
    return pool_format(pool, "%s %s%s", text_number(pool, count), noun, count == 1 ? "" : plural);
}
