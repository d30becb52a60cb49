/* text_stream.h: builds a string with stdio. open_memstream would drop what it has no memory for, and set no error. */
#pragma once

#include "vm/base/base.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    char *text;
    size_t length, capacity;
} TextStream;

FILE *text_stream_open(TextStream *stream);

/* The text, for the caller to free. */
char *text_stream_close(TextStream *stream);
