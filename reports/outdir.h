/* outdir.h: the `--out` folder. A manifest in it records what Spillway wrote there.
 * O1. Only files in the manifest, unchanged since, are ever replaced or deleted.
 * O2. No relative path leads out of the folder.
 * O3. One run at a time holds the folder; a second one waits.
 * A call that fails has printed the cause on stderr. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct OutDir OutDir;

/* Creates the folder and removes the files of the run before, so call it once the input is known to be good.
 * Gives NULL, with nothing removed, if a stranger's file has one of the `reserved` names (a NULL-ended array). */
OutDir *outdir_open(const char *path, const char *const *reserved);
const char *outdir_path(const OutDir *out);

/* Records a file that the caller will write itself, and creates its folders.
 * Gives its full path, valid until outdir_close, or NULL. */
const char *outdir_claim(OutDir *out, const char *relative);

bool outdir_has(const OutDir *out, const char *relative); /* claimed already */

/* Claims a file and replaces it atomically. */
bool outdir_write(OutDir *out, const char *relative, const void *bytes, size_t length);

/* Notes the final content of every claimed file, and frees `out`. */
bool outdir_close(OutDir *out);

/* True for a relative path with no empty, `.` or `..` part and no control character. */
bool outdir_is_inside(const char *relative);
