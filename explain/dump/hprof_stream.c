/* hprof_stream.c: a buffer over zlib, which passes plain files through. */
#include "explain/dump/hprof_stream.h"

#include "reports/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

HprofStream hprof_stream_open(Pool *pool, const char *path) {
    HprofStream stream = {.pool = pool, .buffer = pool_alloc(pool, HPROF_LONGEST_READ), .file = gzopen(path, "rbe")};
    if (pool_require_if_short(stream.file))
        gzbuffer(stream.file, HPROF_LONGEST_READ / 4);
    else
        hprof_stream_fail(&stream, pool_copy(pool, strerror(errno)));
    return stream;
}

void hprof_stream_rewind(HprofStream *stream) {
    stream->at = stream->end = stream->passed = 0;
    if (!stream->problem && gzrewind(stream->file) != 0)
        hprof_stream_fail(stream, "a dump is read twice, so it must be a file and not a pipe");
}

void hprof_stream_close(HprofStream *stream) {
    if (stream->file) gzclose(stream->file);
}

void hprof_stream_fail(HprofStream *stream, const char *problem) {
    if (!stream->problem) stream->problem = problem;
    stream->end = stream->at;
}

void hprof_stream_damaged(HprofStream *stream, const char *what) {
    if (stream->problem) return;
    hprof_stream_fail(stream, pool_format(stream->pool, "the dump is damaged near byte %" PRIu64 ": %s",
                                          hprof_stream_offset(stream), what));
}

void hprof_stream_truncated(HprofStream *stream) {
    if (stream->problem) return;
    hprof_stream_fail(stream, pool_format(stream->pool,
                                          "the dump is truncated after %s: the disk was full, the JVM was killed "
                                          "while it wrote, or a copy was cut short",
                                          text_size(stream->pool, (int64_t)(stream->passed + stream->end))));
}

static void read_more(HprofStream *stream) {
    stream->end -= stream->at;
    memmove(stream->buffer, stream->buffer + stream->at, stream->end);
    stream->passed += stream->at;
    stream->at = 0;
    if (stream->problem) return;
    int got = gzread(stream->file, stream->buffer + stream->end, HPROF_LONGEST_READ - stream->end), status;
    gzerror(stream->file, &status);
    if (got > 0)
        stream->end += got;
    else if (status == Z_ERRNO)
        hprof_stream_fail(stream, pool_copy(stream->pool, strerror(errno)));
    else if (status == Z_BUF_ERROR)
        hprof_stream_truncated(stream);
    else if (status == Z_MEM_ERROR)
        pool_require(NULL);
    else if (status != Z_OK)
        hprof_stream_damaged(stream, "its gzip data do not unpack");
}

void hprof_stream_refill(HprofStream *stream, size_t length) {
    read_more(stream);
    if (stream->end >= length) return;
    hprof_stream_truncated(stream);
    memset(stream->buffer, 0, length);
    stream->end = length;
}

bool hprof_stream_at_end(HprofStream *stream) {
    if (stream->at == stream->end) read_more(stream);
    return stream->problem || stream->at == stream->end;
}

void hprof_stream_skip(HprofStream *stream, uint64_t length) {
    for (; length > HPROF_LONGEST_READ && !stream->problem; length -= HPROF_LONGEST_READ)
        hprof_stream_bytes(stream, HPROF_LONGEST_READ);
    if (!stream->problem) hprof_stream_bytes(stream, length);
}
