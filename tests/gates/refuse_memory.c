/* refuse_memory.c: a library for LD_PRELOAD that plays a system with no memory left.
 * A place is a distinct stack from which memory is asked for, so a sweep of places need not repeat each loop's turns.
 * Only Spillway's requests count, made directly or through a library: the JDK's own C code aborts on some refusals.
 *   REFUSE_IN     the name of the program to act in; its forks share the count
 *   REFUSE_PLACE  refuse the first request of this place, counting from 1
 *   REFUSE_DEPTH  how many frames tell places apart, from Spillway's innermost
 *   REFUSE_REST   if not empty, refuse all of that process's later requests too
 *   REFUSE_MARK   a file to create on refusing */
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

void *libc_malloc(size_t bytes) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t bytes) __asm__("__libc_realloc");

enum { OWN_FRAMES = 3, MOST_FRAMES = 32, SLOTS = 1 << 18 };

static struct {
    atomic_long count;
    atomic_uintptr_t seen[SLOTS];
} * places;

static long wanted;
static int depth;
static const char *mark;
static bool refuses_rest, has_refused;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

__attribute__((constructor)) static void begin(void) {
    if (strcmp(setting("REFUSE_IN"), program_invocation_short_name) != 0) return;
    wanted = atol(setting("REFUSE_PLACE"));
    depth = atoi(setting("REFUSE_DEPTH"));
    refuses_rest = *setting("REFUSE_REST");
    mark = setting("REFUSE_MARK");
    backtrace((void *[1]){0}, 1); /* its first call allocates */
    places = mmap(NULL, sizeof *places, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

typedef enum { CODE_OF_LIBRARY, CODE_OF_SPILLWAY, CODE_OF_JDK } Owner;

static Owner owner_of(void *code) {
    struct dl_find_object object;
    if (_dl_find_object(code, &object) != 0) return CODE_OF_JDK;
    const char *path = object.dlfo_link_map->l_name;
    if (!*path) return strcmp(program_invocation_short_name, "spillway") == 0 ? CODE_OF_SPILLWAY : CODE_OF_JDK;
    if (strstr(path, "/lib/spillway/")) return CODE_OF_SPILLWAY;
    return strstr(path, ".so.") ? CODE_OF_LIBRARY : CODE_OF_JDK; /* the JDK's libraries have no version */
}

/* 0 if the request is not Spillway's. */
__attribute__((noinline)) static uintptr_t current_place(void) {
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES), first = OWN_FRAMES;
    while (first < count && owner_of(frames[first]) == CODE_OF_LIBRARY) first++;
    if (first == count || owner_of(frames[first]) != CODE_OF_SPILLWAY) return 0;
    uintptr_t key = (uintptr_t)frames[OWN_FRAMES];
    for (int i = first; i < count && i < first + depth; i++) key = key * 0x9E3779B97F4A7C15 + (uintptr_t)frames[i];
    return key * 0x9E3779B97F4A7C15 | 1;
}

static bool is_new(uintptr_t key) {
    for (size_t slot = key >> 32;; slot++) {
        uintptr_t found = 0;
        if (atomic_compare_exchange_strong(&places->seen[slot % SLOTS], &found, key)) return true;
        if (found == key) return false;
    }
}

__attribute__((noinline)) static bool refuses(void) {
    bool goes_on = has_refused && refuses_rest;
    uintptr_t place = places && (goes_on || places->count < wanted) ? current_place() : 0;
    if (!place) return false;
    if (!goes_on) {
        if (!is_new(place) || ++places->count != wanted) return false;
        close(creat(mark, 0600));
        has_refused = true;
    }
    errno = ENOMEM;
    return true;
}

EXPORT void *malloc(size_t bytes) { return refuses() ? NULL : libc_malloc(bytes); }
EXPORT void *calloc(size_t count, size_t size) { return refuses() ? NULL : libc_calloc(count, size); }
EXPORT void *realloc(void *block, size_t bytes) { return bytes && refuses() ? NULL : libc_realloc(block, bytes); }

EXPORT void *mmap(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
    return refuses() ? MAP_FAILED : (void *)syscall(SYS_mmap, address, bytes, protection, flags, file, offset);
}
