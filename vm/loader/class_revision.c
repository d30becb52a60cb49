#include "vm/loader/class_revision.h"

#include "vm/loader/class_block.h"
#include "vm/loader/class_verify.h"
#include "vm/loader/loader.h"

Class *class_revision_new(Thread *t, Class *original, const ClassFile *file, Bytes untransformed) {
    ClassPlan plan = {.name = original->name,
                      .loader = original->loader,
                      .holder = original->holder,
                      .super = original->super,
                      .interfaces = original->interfaces,
                      .interface_count = original->direct_interface_count,
                      .file = file,
                      .untransformed = untransformed,
                      .vm_annotations = loader_is_privileged(original->loader)};
    Class *revision = class_block_new(t, &plan);
    if (!revision) return NULL;
    revision->original = original;
    revision->mirror = original->mirror;
    revision->package = original->package;
    if (class_verify(t, revision)) return revision;
    class_block_free(revision);
    return NULL;
}

void class_revision_free_all(Class *original) {
    while (original->revision) {
        Class *newest = original->revision;
        original->revision = newest->revision;
        class_block_free(newest);
    }
}
