#include "harness/support/digest.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define WIDE(high, low) ((unsigned __int128)(high) << 64 | (low))

Digest digest_begin(void) { return (Digest){WIDE(0x6c62272e07bb0142, 0x62b821756295c58d)}; }

static void mix(Digest *digest, const unsigned char *bytes, size_t length) {
    unsigned __int128 state = digest->state;
    for (size_t i = 0; i < length; i++) state = (state ^ bytes[i]) * WIDE(0x1000000, 0x13b);
    digest->state = state;
}

void digest_add_number(Digest *digest, int64_t number) { mix(digest, (const unsigned char *)&number, sizeof number); }

void digest_add(Digest *digest, const void *bytes, size_t length) {
    mix(digest, bytes, length);
    digest_add_number(digest, length);
}

void digest_add_text(Digest *digest, const char *text) { digest_add(digest, text, text ? strlen(text) : 0); }

void digest_add_stamp(Digest *digest, const char *path) {
    digest_add_text(digest, path);
    struct stat file;
    if (stat(path, &file) != 0) return;
    digest_add_number(digest, file.st_size);
    digest_add(digest, &file.st_mtim, sizeof file.st_mtim);
    digest_add(digest, &file.st_ctim, sizeof file.st_ctim);
}

/* FNV's low bits depend only on the input's low bits, so fold the whole state into them. */
uint64_t digest_number(Digest digest) {
    uint64_t folded = ((uint64_t)(digest.state >> 64) ^ (uint64_t)digest.state) * 0x9e3779b97f4a7c15;
    return folded ^ folded >> 32;
}

const char *digest_hex(Pool *pool, Digest digest, int digits) {
    char *hex = pool_format(pool, "%016" PRIx64 "%016" PRIx64, digest_number(digest), (uint64_t)digest.state);
    hex[digits] = '\0';
    return hex;
}
