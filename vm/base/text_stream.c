#include "vm/base/text_stream.h"

#include <string.h>

static ssize_t append(void *cookie, const char *bytes, size_t count) {
    TextStream *stream = cookie;
    size_t end = stream->length + count;
    if (end >= stream->capacity) stream->text = checked_realloc(stream->text, stream->capacity = end + end / 2 + 1);
    memcpy(stream->text + stream->length, bytes, count);
    stream->text[stream->length = end] = '\0';
    return (ssize_t)count;
}

FILE *text_stream_open(TextStream *stream) {
    *stream = (TextStream){.text = checked_calloc(1, 1), .capacity = 1};
    stream->file = fopencookie(stream, "w", (cookie_io_functions_t){.write = append});
    if (!stream->file) fatal_out_of_memory("a message", 0);
    return stream->file;
}

char *text_stream_close(TextStream *stream) {
    fclose(stream->file);
    return stream->text;
}
