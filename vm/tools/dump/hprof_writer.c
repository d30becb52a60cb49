#include "vm/tools/dump/hprof_writer.h"

#include "vm/threads/clock.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TAG_HEAP_DUMP_SEGMENT = 0x1C };

static void write_out(HprofWriter *writer, const void *bytes, size_t length) {
    if (length && !writer->error && !gzwrite(writer->file, bytes, (unsigned)length))
        writer->error = errno ? errno : EIO;
}

static void write_record_header(HprofWriter *writer, uint8_t tag, uint32_t length) {
    const uint32_t time_and_length[] = {0, htobe32(length)};
    write_out(writer, &tag, 1);
    write_out(writer, time_and_length, sizeof time_and_length);
}

static void flush(HprofWriter *writer) {
    if (writer->holds_segment) write_record_header(writer, TAG_HEAP_DUMP_SEGMENT, (uint32_t)writer->used);
    write_out(writer, writer->buffer, writer->used);
    writer->used = 0;
    writer->holds_segment = false;
}

void hprof_bytes(HprofWriter *writer, const void *bytes, size_t length) {
    while (length) {
        if (writer->used == HPROF_SEGMENT_BYTES) flush(writer);
        size_t part = MIN(length, HPROF_SEGMENT_BYTES - writer->used);
        memcpy(writer->buffer + writer->used, bytes, part);
        writer->used += part;
        bytes = (const char *)bytes + part;
        length -= part;
    }
}

void hprof_number(HprofWriter *writer, uint64_t number, size_t bytes) {
    uint64_t leading = htobe64(number << (64 - 8 * bytes));
    if (unlikely(writer->used + sizeof leading > HPROF_SEGMENT_BYTES)) {
        hprof_bytes(writer, &leading, bytes);
        return;
    }
    memcpy(writer->buffer + writer->used, &leading, sizeof leading);
    writer->used += bytes;
}

void hprof_record(HprofWriter *writer, uint8_t tag, uint32_t length) {
    flush(writer);
    write_record_header(writer, tag, length);
}

void hprof_subrecord(HprofWriter *writer, uint8_t tag, uint32_t length) {
    if (!writer->holds_segment || writer->used + 1 + length > HPROF_SEGMENT_BYTES) flush(writer);
    if (length < HPROF_SEGMENT_BYTES)
        writer->holds_segment = true;
    else
        write_record_header(writer, TAG_HEAP_DUMP_SEGMENT, 1 + length);
    hprof_u1(writer, tag);
}

bool hprof_open(HprofWriter *writer, const char *path, int gzip_level) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) return false;
    const char mode[] = {'w', gzip_level ? (char)('0' + gzip_level) : 'T', '\0'};
    *writer = (HprofWriter){.file = gzdopen(descriptor, mode), .buffer = checked_calloc(HPROF_SEGMENT_BYTES, 1)};
    if (!writer->file) fatal_out_of_memory("a heap dump", HPROF_SEGMENT_BYTES);
    static const char format[] = "JAVA PROFILE 1.0.2";
    hprof_bytes(writer, format, sizeof format);
    hprof_u4(writer, HPROF_ID_BYTES);
    hprof_number(writer, clock_wall_nanos() / NANOS_PER_MILLI, 8);
    return true;
}

bool hprof_close(HprofWriter *writer) {
    flush(writer);
    if (gzclose(writer->file) != Z_OK && !writer->error) writer->error = errno ? errno : EIO;
    free(writer->buffer);
    errno = writer->error;
    return !writer->error;
}
