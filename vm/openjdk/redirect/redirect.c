#include "vm/openjdk/redirect/redirect.h"

#include "vm/base/map.h"
#include "vm/base/prefix.h"
#include "vm/threads/descriptors.h"
#include "vm/threads/scheduler.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>

typedef struct {
    ElfW(Addr) base;
    const ElfW(Sym) * symbols;
    const char *names;
    uintptr_t relro_start, relro_end; /* the pages that the loader made read-only after relocating */
    bool is_jdk;
} LoadedObject;

static Map done; /* by the address of the program headers */

Thread *redirect_caller(void) {
    if (!scheduler_owns_os_thread()) return NULL;
    Thread *t = current_thread;
    return !t->critical_depth && t->coroutine->state == COROUTINE_RUNNING ? t : NULL;
}

Thread *redirect_blocking_caller(int descriptor) {
    Thread *t = redirect_caller();
    return t && !(fcntl(descriptor, F_GETFL) & O_NONBLOCK) ? t : NULL; /* a bad descriptor has every flag */
}

bool redirect_await(int descriptor, short events) {
    if (poll(&(struct pollfd){descriptor, events, 0}, 1, 0) > 0) return true;
    Thread *t = redirect_blocking_caller(descriptor);
    return !t || descriptors_await(t, descriptor, events);
}

static void *replacement_of(const char *name, bool is_jdk) {
    static const Redirect *const lists[] = {redirect_io,       redirect_sockets, redirect_waits,
                                            redirect_pthreads, redirect_files,   redirect_paths};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const Redirect *row = lists[i]; row->name; row++)
            if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
                return is_jdk || !row->jdk_only ? row->function : NULL;
    return NULL;
}

static void redirect_slots(const LoadedObject *object, const ElfW(Rela) * relocations, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof *relocations; i++) {
        uint32_t type = ELF64_R_TYPE(relocations[i].r_info);
        if (type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT) continue;
        const ElfW(Sym) *symbol = &object->symbols[ELF64_R_SYM(relocations[i].r_info)];
        if (symbol->st_shndx != SHN_UNDEF) continue;
        void *replacement = replacement_of(object->names + symbol->st_name, object->is_jdk);
        if (replacement) *(void **)(object->base + relocations[i].r_offset) = replacement;
    }
}

static void redirect_object(LoadedObject *object, const ElfW(Dyn) * dynamic) {
    uintptr_t values[DT_NUM] = {0}; /* glibc has already made the addresses absolute */
    for (; dynamic->d_tag != DT_NULL; dynamic++)
        if (dynamic->d_tag < DT_NUM) values[dynamic->d_tag] = dynamic->d_un.d_val;
    object->symbols = (const ElfW(Sym) *)values[DT_SYMTAB];
    object->names = (const char *)values[DT_STRTAB];
    size_t relro_bytes = object->relro_end - object->relro_start;
    if (mprotect((void *)object->relro_start, relro_bytes, PROT_READ | PROT_WRITE) != 0) return;
    redirect_slots(object, (const ElfW(Rela) *)values[DT_JMPREL], values[DT_PLTRELSZ]);
    redirect_slots(object, (const ElfW(Rela) *)values[DT_RELA], values[DT_RELASZ]);
    mprotect((void *)object->relro_start, relro_bytes, PROT_READ);
}

/* The system's own, those that the VM is built on, and allocators, whose locks must not lead into the scheduler. */
static bool is_exempt(const char *path) {
    static const char *const prefixes[] = {"ld-",       "linux-vdso", "libc.so",     "libm.so",     "libz.so",
                                           "libffi.so", "libjli.so",  "libjvm.so",   "libjsig.so",  "libgcc_s.so",
                                           "libasan",   "vgpreload",  "libjemalloc", "libtcmalloc", "libnss_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (after_prefix(basename(path), prefixes[i])) return true;
    return false;
}

static bool is_jdk_library(const char *path) {
    static const char *const names[] = {"libjava.so", "libnio.so", "libnet.so", "libjdwp.so", "libdt_socket.so"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(basename(path), names[i]) == 0) return true;
    return false;
}

static int visit_object(struct dl_phdr_info *info, size_t info_bytes, void *unused) {
    if (map_get(&done, MAP_KEY(info->dlpi_phdr)) || is_exempt(info->dlpi_name)) return 0;
    map_put(&done, MAP_KEY(info->dlpi_phdr), &done);
    LoadedObject object = {.base = info->dlpi_addr, .is_jdk = is_jdk_library(info->dlpi_name)};
    const ElfW(Dyn) *dynamic = NULL;
    for (const ElfW(Phdr) *header = info->dlpi_phdr; header < info->dlpi_phdr + info->dlpi_phnum; header++) {
        uintptr_t start = object.base + header->p_vaddr;
        if (header->p_type == PT_LOAD && (uintptr_t)visit_object - start < header->p_memsz) return 0; /* the VM */
        if (header->p_type == PT_DYNAMIC) dynamic = (const ElfW(Dyn) *)start;
        if (header->p_type != PT_GNU_RELRO) continue;
        object.relro_start = ALIGN_DOWN(start, PAGE_BYTES);
        object.relro_end = ALIGN_DOWN(start + header->p_memsz, PAGE_BYTES);
    }
    if (dynamic) redirect_object(&object, dynamic);
    return 0;
}

void redirect_loaded_objects(void) { dl_iterate_phdr(visit_object, NULL); }
void redirect_forget_objects(void) { map_free(&done); }
