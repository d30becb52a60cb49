/* hprof_stream.h: the big-endian bytes of a dump, plain or gzipped.
 * S1. The first problem is kept, and every read after it gives zeros. So callers check once for each record. */
#pragma once

#include "reports/pool.h"

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <zlib.h>

enum { HPROF_LONGEST_READ = 1 << 18 };

typedef struct {
    Pool *pool;
    gzFile file;
    uint8_t *buffer;
    size_t at, end;
    uint64_t passed; /* bytes before `buffer` */
    unsigned id_size;
    const char *problem;
} HprofStream;

HprofStream hprof_stream_open(Pool *pool, const char *path);
void hprof_stream_rewind(HprofStream *stream);
void hprof_stream_close(HprofStream *stream);

bool hprof_stream_at_end(HprofStream *stream);
void hprof_stream_skip(HprofStream *stream, uint64_t length);
void hprof_stream_refill(HprofStream *stream, size_t length);

void hprof_stream_fail(HprofStream *stream, const char *problem);
void hprof_stream_damaged(HprofStream *stream, const char *what);
void hprof_stream_truncated(HprofStream *stream);

static inline uint64_t hprof_stream_offset(const HprofStream *stream) { return stream->passed + stream->at; }

/* The bytes stay until the next read. */
static inline const uint8_t *hprof_stream_bytes(HprofStream *stream, size_t length) {
    if (stream->end - stream->at < length) hprof_stream_refill(stream, length);
    stream->at += length;
    return stream->buffer + stream->at - length;
}

static inline uint64_t hprof_stream_number(HprofStream *stream, unsigned size) {
    const uint8_t *bytes = hprof_stream_bytes(stream, size);
    uint64_t number = 0;
    if (size == sizeof number) return be64toh(*(uint64_t *)memcpy(&number, bytes, sizeof number));
    for (unsigned i = 0; i < size; i++) number = number << 8 | bytes[i];
    return number;
}

static inline uint64_t hprof_stream_id(HprofStream *stream) { return hprof_stream_number(stream, stream->id_size); }
