/* loader.h: finding classes by name, through class loaders (JVMS 5.3). Names have slashes and may be arrays'. */
#pragma once

#include "vm/core/known.h"
#include "vm/core/thread.h"

void loader_init(void);
/* NULL is the boot loader. Never collects. */
Loader *loader_of(Object *class_loader);

Loader *loader_system(void); /* the boot loader until the class library has chosen one */
/* Between a full collection and the unloading that follows it. */
static inline bool loader_is_dying(const Loader *loader) { return !loader->permanent && !loader->marked; }

/* The boot or platform loader. Only they may define classes in java.*, or use annotations that the VM acts on. */
bool loader_is_privileged(const Loader *loader);
bool loader_has_lenient_names(const Loader *loader); /* for FormatRules */

/* Already loaded, or NULL. Never throws or collects. */
Class *loader_find(const Loader *loader, const Symbol *name);
/* Loads it if need be. If it is missing this throws ClassNotFoundException, as Class.forName does. */
Class *loader_load_by_name(Thread *t, Loader *loader, Symbol *name);
/* The same, but throws NoClassDefFoundError, as resolution does. */
Class *loader_load(Thread *t, Loader *loader, Symbol *name);
/* NULL with nothing pending if the boot loader does not have it. */
Class *loader_load_boot_if_present(Thread *t, Symbol *name);
/* The class of the field descriptor (or "V") at the start of `descriptor`. */
Class *loader_load_descriptor(Thread *t, Loader *loader, const char *descriptor);

/* Records that `loader` gives this class for its name. Throws LinkageError if it gave another before. */
MUST_CHECK bool loader_record(Thread *t, Loader *loader, Class *klass);
/* Keeps `klass` loaded as long as `holder` is. */
void loader_depend_on(Loader *holder, const Class *klass);
Loader *loader_new_hidden_holder(const Loader *loader);
