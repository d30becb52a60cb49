/* class.h: loaded classes, their members and their loaders. All are in low memory and never move. */
#pragma once

#include "vm/base/map.h"
#include "vm/classfile/classfile.h"
#include "vm/core/object.h"
#include "vm/core/roots.h"
#include "vm/core/symbol.h"

/* A class loader's side in the VM, and the unit of unloading. A weak hidden class has one to itself.
 * It lives if it is permanent, or if its ClassLoader, a mirror, instance or frame of one of its classes does. */
struct Loader {
    Loader *next;
    Class *classes;        /* those whose holder this is, newest first, arrays included */
    Class *newest_at_fork; /* of those, when the VM was last forked */
    RootSet roots;         /* mirrors, resolved constants, and what keeps alive the other loaders that it depends on */
    Object **object;       /* its ClassLoader, a slot in `roots`; the slot holds NULL for the boot loader */
    Map dictionary;        /* name to Class, for all that it defined or initiated */
    Map packages;          /* name to Package */
    Module *unnamed_module;
    size_t metaspace_bytes, class_space_bytes; /* kept by metaspace */
    uint32_t first_chunk_bytes;                /* the same: the least that it is charged */
    bool permanent;
    bool marked; /* the collector's */
    bool holds_one_hidden_class;
};

SHARED Loader *loaders; /* all of them, linked by `next` */
SHARED Loader *boot_loader;

/* Reflection defines each of its generated accessors in a loader of its own, and nothing else in such a one. */
bool loader_is_for_reflection(const Loader *loader);

struct Field {
    Class *owner;
    Symbol *name, *descriptor;
    uint32_t offset;     /* in the instance, or for a static in the owner's mirror */
    uint32_t attributes; /* in the owner's class file */
    uint16_t access;
    char type;
};

enum {
    METHOD_CALLER_SENSITIVE = 1,
    METHOD_HIDDEN = 2, /* left out of stack traces */
    METHOD_RESERVED_STACK = 4,
    METHOD_LAMBDA_FORM = 8,
    METHOD_POLYMORPHIC = 16, /* signature-polymorphic */
    METHOD_SCOPED = 32,      /* accesses a memory segment whose scope may be closed */
    METHOD_READ_AHEAD = 64,  /* see read_ahead.h */
    METHOD_REDEFINED = 128,  /* an agent has changed what it does */
    METHOD_OBSOLETE = 256,   /* a copy that stands for a replaced body */
};

enum { NO_VTABLE_INDEX = -1 };

struct Method {
    Code *code; /* never NULL: it starts as a stand-in that no stack has room for */
    Class *owner;
    Symbol *name, *descriptor;
    void *native_function; /* a JNI function, or NULL until it is bound */
    uint32_t attributes;   /* in the owner's class file */
    int32_t vtable_index;
    uint16_t access;
    uint16_t argument_count; /* the receiver included */
    uint16_t flags;          /* METHOD_* */
    char result_type;
};

/* How the collector finds an object's size and references. */
typedef enum {
    LAYOUT_INSTANCE,
    LAYOUT_MIRROR,       /* also has the statics of the class that it stands for */
    LAYOUT_CLASS_LOADER, /* also keeps its Loader alive */
    LAYOUT_REFERENCE,    /* java.lang.ref: `reference_runs` holds `referent` and `discovered` like any other field */
    LAYOUT_PRIMITIVE_ARRAY,
    LAYOUT_REFERENCE_ARRAY,
    LAYOUT_PRIMITIVE, /* int.class and its kin have no instances */
} Layout;

typedef enum { STRENGTH_STRONG, STRENGTH_SOFT, STRENGTH_WEAK, STRENGTH_FINAL, STRENGTH_PHANTOM } Strength;
typedef enum { CLASS_LOADED, CLASS_LINKED, CLASS_INITIALIZING, CLASS_INITIALIZED, CLASS_FAILED } ClassState;

/* Adjacent reference fields. */
typedef struct {
    uint32_t offset, count;
} ReferenceRun;

enum { DISPLAY_DEPTH = 8 };

struct Class {
    uint32_t instance_bytes; /* aligned; for a mirror, without the statics */
    uint8_t layout;          /* Layout */
    uint8_t element_shift;   /* arrays: log2 of an element's size */
    uint8_t state;           /* ClassState */
    uint8_t display_slot;    /* where subtypes name this class: its depth, or DISPLAY_DEPTH if that cannot tell */
    uint8_t strength;        /* Strength */
    char type;               /* the descriptor letter of a primitive; else 'L' */
    bool has_finalizer, hidden;
    uint16_t access; /* as in the class file's header */
    uint16_t reference_run_count;
    ReferenceRun *reference_runs;      /* inherited ones included */
    Loader *holder;                    /* what it is unloaded with */
    LowPtr display[DISPLAY_DEPTH + 1]; /* superclasses by depth; the last is the latest other supertype found */
    ReferenceRun static_references;    /* in the mirror */
    uint32_t mirror_bytes;
    Class *super;
    Class *component;   /* arrays only */
    Class *array_class; /* NULL until it is needed */
    Object **mirror;    /* a slot in holder->roots */
    Symbol *name;       /* "java/lang/String", "[I", "int"; a hidden class's ends in "+0x..." */
    Loader *loader;     /* the defining loader */
    Package *package;   /* an array's is its element's; NULL for primitives and their arrays */
    Class *next;
    Class *nest_host;                  /* NULL until it is needed */
    Class **interfaces;                /* the direct ones, in order, and then all the others */
    Field *fields;                     /* in class-file order */
    Method *methods;                   /* in class-file order */
    LowPtr *constants;                 /* what each constant resolved to, or 0 */
    Thread *initializer;               /* while CLASS_INITIALIZING */
    Object **failure, **failed_thread; /* slots with the cause of CLASS_FAILED and the name of its thread */
    ClassFile file;                    /* zeroed for arrays and primitives */
    Class *revision;                   /* the newest, or NULL; in a revision, the one before it. See revision.h */
    Class *original;                   /* NULL unless this is a revision */
    Bytes untransformed;               /* see Rewriting */
    uint32_t block_bytes;              /* of the one metaspace block that starts with this structure */
    uint32_t vtable_length, interface_count;
    uint16_t direct_interface_count;
    bool has_default_methods;
    bool is_counted;    /* known to be a class whose coverage is counted */
    bool from_image;    /* a class of the JDK's own image, which is trusted */
    bool is_draft;      /* see class_drafts.h */
    bool predates_fork; /* the parent of this process has it too, at the same address */
    LowPtr vtable[];    /* Methods */
};

#define FOR_EACH_CLASS(klass)                                                                     \
    for (Loader *klass##_holder = loaders; klass##_holder; klass##_holder = klass##_holder->next) \
        for (Class *klass = klass##_holder->classes; klass; klass = klass->next)

static inline bool class_is_interface(const Class *klass) { return klass->access & ACC_INTERFACE; }
static inline bool class_is_array(const Class *klass) { return klass->component != NULL; }
static inline bool class_is_primitive(const Class *klass) { return klass->layout == LAYOUT_PRIMITIVE; }
static inline Object *class_mirror(const Class *klass) { return *klass->mirror; }

bool class_is_secondary_subtype(Class *sub, const Class *super);
static inline bool class_is_subtype(Class *sub, const Class *super) {
    if (sub->display[super->display_slot] == low_from(super)) return true;
    return super->display_slot == DISPLAY_DEPTH && class_is_secondary_subtype(sub, super);
}

/* False for NULL. */
static inline bool object_is_instance(const Object *object, const Class *klass) {
    return object && class_is_subtype(object_class(object), klass);
}

static inline size_t array_bytes(const Class *array_class, int32_t length) {
    return ALIGN_UP(ARRAY_HEADER_BYTES + ((size_t)(uint32_t)length << array_class->element_shift), OBJECT_ALIGNMENT);
}

/* "class", "abstract class" or "interface" */
static inline const char *class_kind(const Class *klass) {
    return class_is_interface(klass) ? "interface" : klass->access & ACC_ABSTRACT ? "abstract class" : "class";
}
Class *class_element(Class *klass); /* without all array dimensions */
/* The room for a class's `fields` or `methods` and their index, which is filled in once they have their names. */
size_t class_members_bytes(uint32_t count, size_t member_bytes);
void class_index_members(Class *klass);
/* Declared by this very class. A NULL descriptor matches any. */
Field *class_declared_field(const Class *klass, const Symbol *name, const Symbol *descriptor);
Method *class_declared_method(const Class *klass, const Symbol *name, const Symbol *descriptor);
/* A CONSTANT_UTF8 of the class, held until the class is unloaded. */
Symbol *class_symbol(const Class *klass, uint16_t index);
/* The name in a CONSTANT_CLASS. */
Symbol *class_name_at(const Class *klass, uint16_t index);
Bytes class_attribute(const Class *klass, const char *name);
Symbol *class_source_file(const Class *klass); /* NULL if unknown */

CodeAttribute method_bytecode(const Method *method);
int32_t method_line_number(const Method *method, int32_t bci); /* -1 if unknown, -2 if native */
static inline bool method_is_static(const Method *method) { return method->access & ACC_STATIC; }
bool method_is_constructor(const Method *method);
/* A Map's key for one bytecode of a method. */
static inline uint64_t method_place_key(const Method *method, int64_t bci) {
    return MAP_KEY(method) << 16 | (uint16_t)bci;
}

/* For messages, in memory that the caller frees. */
char *class_external_name(const Class *klass); /* as Class.getName */
char *class_source_name(const Class *klass);   /* as Class.getTypeName */
/* "void pkg.Owner.name(int, long)" */
char *method_external_name(const Class *owner, const Symbol *name, const Symbol *descriptor);
