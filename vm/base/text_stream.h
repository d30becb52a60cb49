/* text_stream.h: builds a string with stdio. */
#pragma once

#include "vm/base/base.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    char *text;
    size_t length;
} TextStream;

static inline FILE *text_stream_open(TextStream *stream) {
    stream->file = open_memstream(&stream->text, &stream->length);
    if (!stream->file) fatal_out_of_memory("a message", BUFSIZ);
    return stream->file;
}

/* The text, for the caller to free. */
static inline char *text_stream_close(TextStream *stream) {
    bool whole = !ferror(stream->file);
    if (fclose(stream->file) != 0 || !whole || !stream->text) fatal_out_of_memory("a message", stream->length);
    return stream->text;
}
