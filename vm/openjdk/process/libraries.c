#include "vm/openjdk/process/libraries.h"

#include "vm/core/exception.h"
#include "vm/openjdk/redirect/redirect.h"

#include <dlfcn.h>
#include <errno.h>

void *libraries_load(const char *path, const char **error) {
    errno = 0;
    void *handle = dlopen(path, RTLD_LAZY);
    if (!handle) fatal_if_out_of_memory(path, 0); /* dlerror would not say so */
    if (handle)
        redirect_loaded_objects();
    else
        *error = dlerror();
    return handle;
}

EXPORT void *JVM_LoadLibrary(const char *path, jboolean throw_if_failed) {
    const char *error;
    void *handle = libraries_load(path, &error);
    if (!handle && throw_if_failed) exception_throw(current_thread, EXC_UnsatisfiedLinkError, "%s: %s", path, error);
    return handle;
}

EXPORT void JVM_UnloadLibrary(void *handle) {
    dlclose(handle);
    redirect_forget_objects();
}

EXPORT void *JVM_FindLibraryEntry(void *handle, const char *name) { return dlsym(handle, name); }
