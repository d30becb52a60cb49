/* module.h: run-time modules and packages. Each loader has one Package for each name, in low memory. */
#pragma once

#include "vm/base/vec.h"
#include "vm/core/thread.h"

typedef VEC(Module *) ModuleSet;

struct Module {
    Symbol *name; /* NULL if unnamed */
    Loader *loader;
    Object **object; /* a slot in the loader's roots, which holds NULL until boot has made the java.lang.Module */
    char *version, *location;
    ModuleSet reads;
    bool is_open, reads_all_unnamed;
};

struct Package {
    Symbol *name; /* with slashes; empty for the unnamed package */
    Module *module;
    ModuleSet exported_to;
    const char *source; /* the entry of -Xbootclasspath/a that its first class came from, or NULL */
    bool exported_to_all, exported_to_all_unnamed, has_classes;
};

/* The package of a class of this name, made in the unnamed module if no named one has it. Until java.base is defined,
 * the boot loader's classes from the image are in java.base. Never throws or collects. */
Package *package_of_class_name(Loader *loader, const Symbol *class_name, bool in_boot_module);
/* The named module of the boot loader in which to look for a class, or NULL if there is none. Until java.base is
 * defined, this is java.base. */
Module *module_for_boot_class(const Symbol *class_name);
Package *module_boot_package(const Symbol *class_name); /* NULL unless it is of a named module */
/* java.base for primitives and their arrays. */
Module *module_of_class(const Class *klass);
/* Before the loaders that are neither permanent nor marked are freed: frees their modules and packages. */
void module_forget_unmarked(void);

Module *module_java_base(void);
Module *module_unnamed(Loader *loader);
Module *module_find(const Loader *loader, const Symbol *name); /* NULL if it has none of that name */
Module *module_new(Loader *loader, Symbol *name);
/* Ties a module to its java.lang.Module. */
void module_bind(Module *module, Object *object);
/* The loader has no package of this name yet. */
Package *package_new(Module *module, Symbol *name);

void module_set_add(ModuleSet *set, Module *module);
bool module_reads(const Module *from, const Module *to);
bool package_is_exported_to(const Package *package, const Module *to);
