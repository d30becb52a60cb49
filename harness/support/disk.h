/* disk.h: whole files and folders. A call that fails leaves the cause in errno and prints nothing. */
#pragma once

#include "reports/pool.h"

#include <stdbool.h>

/* Bytes of any kind, with a NUL after them. */
typedef struct {
    char *data;
    size_t length;
} Bytes;

/* `data` is NULL on failure; EFBIG if there are more than `limit` bytes. */
Bytes disk_read(Pool *pool, const char *path, size_t limit);

bool disk_write(const char *path, const void *bytes, size_t length);
bool disk_write_text(const char *path, const char *text);

/* Gives a regular file a new name, on any disk, with the same permissions. Across disks the old one stays too. */
bool disk_move(const char *from, const char *to);

/* False if the folder's disk, or the user's quota on it, is full or all but full. It writes a file to find out. */
bool disk_has_room(const char *folder);

bool disk_exists(const char *path);
bool disk_is_folder(const char *path);
bool disk_is_executable(const char *path);

/* Creates a folder and its parents, for their owner alone. */
bool disk_make_folders(Pool *pool, const char *path);

/* Creates a folder of a new name that starts with `prefix`, or gives NULL. */
const char *disk_make_unique_folder(Pool *pool, const char *prefix);

/* Removes a file, or a folder with all that is in it. Links are removed and never followed. It needs no memory. */
void disk_remove_tree(const char *path);

/* Adds the paths in a folder, sorted. */
bool disk_list(Pool *pool, const char *folder, TextList *paths);

/* Adds the paths of all files below a folder, sorted, leaving out hidden ones and links to folders. */
bool disk_list_tree(Pool *pool, const char *folder, TextList *paths);

/* `path` if it is absolute, and otherwise `folder`/`path`. */
const char *disk_join(Pool *pool, const char *folder, const char *path);
const char *disk_folder_of(Pool *pool, const char *path);
const char *disk_name_of(const char *path);

/* `path` from the root, as it is spelled; and with links resolved, or NULL. */
const char *disk_absolute(Pool *pool, const char *path);
const char *disk_resolve(Pool *pool, const char *path);

/* Every executable of this name on PATH, in order. */
TextList disk_find_on_path(Pool *pool, const char *name);
