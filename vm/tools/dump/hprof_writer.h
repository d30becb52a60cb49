/* hprof_writer.h: the container of an HPROF file: its header, its records, and the segments that hold the heap's
 * subrecords. Numbers are big-endian and ids have 8 bytes. A failure is kept until hprof_close tells of it. */
#pragma once

#include "vm/base/base.h"

#include <zlib.h>

enum { HPROF_ID_BYTES = 8, HPROF_SEGMENT_BYTES = 1 << 20 };

typedef struct {
    gzFile file;
    uint8_t *buffer; /* of HPROF_SEGMENT_BYTES */
    size_t used;
    bool holds_segment; /* the buffer holds whole subrecords, and their segment's header is yet to be written */
    int error;
} HprofWriter;

/* Makes a file that only its owner may read, and never replaces one. Level 0 does not compress. False with errno set.
 */
MUST_CHECK bool hprof_open(HprofWriter *writer, const char *path, int gzip_level);
/* False with errno set. */
MUST_CHECK bool hprof_close(HprofWriter *writer);

/* Exactly `length` bytes must follow. */
void hprof_record(HprofWriter *writer, uint8_t tag, uint32_t length);
void hprof_subrecord(HprofWriter *writer, uint8_t tag, uint32_t length);

void hprof_bytes(HprofWriter *writer, const void *bytes, size_t length);
void hprof_number(HprofWriter *writer, uint64_t number, size_t bytes);
static inline void hprof_u1(HprofWriter *writer, uint8_t number) { hprof_number(writer, number, 1); }
static inline void hprof_u2(HprofWriter *writer, uint16_t number) { hprof_number(writer, number, 2); }
static inline void hprof_u4(HprofWriter *writer, uint32_t number) { hprof_number(writer, number, 4); }
static inline void hprof_id(HprofWriter *writer, const void *address) {
    hprof_number(writer, (uintptr_t)address, HPROF_ID_BYTES);
}
