/* verify_context.h: what the parts of the verifier share. Only the first failure is kept, and each step is safe after
 * one, so an instruction's checks run to their end without testing each result. After a failure no class is loaded. */
#pragma once

#include "vm/base/vec.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/verifier.h"

#include <stdio.h>

/* A verification type. A long or double takes two slots, of which the second is the next value. */
typedef uint32_t Type;

enum {
    TYPE_TOP, /* also the result of a void method */
    TYPE_LONG,
    TYPE_LONG_2ND,
    TYPE_DOUBLE,
    TYPE_DOUBLE_2ND,
    /* Types that are only ever asked for. */
    ANY_REFERENCE,
    ANY_CATEGORY_1,
    ANY_CATEGORY_2,
    /* From here on, all are of category 1, and from TYPE_NULL on they are references. */
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_NULL,
    TYPE_UNINITIALIZED_THIS,
    TYPE_UNINITIALIZED,                        /* plus the offset of its `new` */
    TYPE_NAMED = TYPE_UNINITIALIZED + 0x10000, /* plus its place in `names` */
    TYPE_OBJECT = TYPE_NAMED,
    TYPE_THROWABLE,
};

static inline bool type_takes_two(Type type) { return type == TYPE_LONG || type == TYPE_DOUBLE; }

typedef struct {
    Bytes text;
    void *klass; /* once loaded */
} TypeName;

/* A method descriptor's parameters, by slot. A field descriptor has only a result. */
typedef struct {
    Type result;
    uint32_t count;
    Type slots[];
} Signature;

/* The locals from `local_count` on are TYPE_TOP. A stack map does not store those. */
typedef struct {
    Type *locals, *stack;
    uint32_t bci, local_count, stack_count;
    bool this_uninitialized;
} TypeState;

typedef struct {
    const ClassFile *file;
    const VerifierHost *host;
    Arena arena;
    VEC(TypeName) names;
    uint32_t *name_table, name_table_size;
    Type *class_types;            /* by constant; 0 until needed */
    const Signature **signatures; /* by constant */
    Type this_type;

    /* Of the method being verified */
    Arena method_arena;
    ClassFileMember method;
    CodeAttribute code;
    Type result;
    uint8_t *marks; /* a CodeMark for each byte */
    TypeState *maps;
    uint32_t map_count;
    uint32_t handlers_start, handlers_end; /* enclose all the ranges that handlers cover */
    TypeState state;
    uint32_t stack_count_before; /* the current instruction */

    VerifyVerdict verdict;
    char *message;
} Verifier;

typedef enum { MARK_NONE, MARK_INSTRUCTION, MARK_NEW } CodeMark;

static inline bool verify_ok(const Verifier *v) { return v->verdict == VERIFY_OK; }
static inline CodeMark verify_mark_at(const Verifier *v, uint32_t bci) {
    return bci < v->code.length ? v->marks[bci] : MARK_NONE;
}

/* verify_types.c */
void verify_types_open(Verifier *v);

Type verify_type_of_text(Verifier *v, const char *name);
Type verify_type_of_class(Verifier *v, uint16_t index); /* of a CONSTANT_CLASS */
Type verify_array_of(Verifier *v, Type component);
Type verify_component_of(Verifier *v, Type array); /* TYPE_TOP if that is primitive */
uint32_t verify_dimensions(const Verifier *v, Type type);
const Signature *verify_signature(Verifier *v, uint16_t descriptor);
void *verify_load(Verifier *v, Type named); /* NULL after a failure */
bool verify_is_assignable_slowly(Verifier *v, Type from, Type to, bool to_reach_protected);

static inline Bytes verify_name_of(const Verifier *v, Type named) { return v->names.items[named - TYPE_NAMED].text; }
static inline bool verify_is_assignable(Verifier *v, Type from, Type to) {
    return from == to || to == TYPE_TOP || verify_is_assignable_slowly(v, from, to, false);
}

/* verify_report.c */
typedef enum {
    FROM_NOWHERE,
    FROM_RULE,
    FROM_LOCAL,
    FROM_STACK,
    FROM_MAP_LOCAL,
    FROM_MAP_STACK,
    FROM_CONSTANT,
    FROM_SIGNATURE,
} Origin;

typedef struct {
    Origin origin;
    uint32_t index;
    Type type;
} Evidence;

/* The details of a VerifyError. Without a `text`, the reason is that `found` is not what was `expected`. */
typedef struct {
    const char *text; /* a format that may use `number` */
    uint32_t number;
    Evidence found, expected;
    const TypeState *state, *map; /* shown if not NULL */
    const uint32_t *bci;          /* where the fault is said to be; NULL is the current instruction */
} Reason;

#define REASON(...) (&(Reason){__VA_ARGS__})
#define BAD_STACK_MAP(shown) REASON("Invalid stackmap specification.", .state = (shown), .bci = &(uint32_t){0})
#define BAD_CODE REASON(.text = "Error exists in the bytecode")

/* A NULL reason gives no details. */
void verify_reject(Verifier *v, const Reason *reason, const char *format, ...) COLD PRINTF_LIKE(3);
void verify_refuse(Verifier *v, VerifyVerdict verdict, const char *format, ...) COLD PRINTF_LIKE(3);

/* verify_state.c */
Type verify_pop_slowly(Verifier *v, Type expected);
void verify_overflow(Verifier *v) COLD;

/* One slot. */
static inline Type verify_pop(Verifier *v, Type expected) {
    TypeState *state = &v->state;
    if (likely(state->stack_count && state->stack[state->stack_count - 1] == expected))
        return state->stack[--state->stack_count];
    return verify_pop_slowly(v, expected);
}

static inline void verify_push(Verifier *v, Type type) {
    if (likely(v->state.stack_count < v->code.max_stack))
        v->state.stack[v->state.stack_count++] = type;
    else
        verify_overflow(v);
}

/* A whole value, of one slot or two. */
static inline Type verify_pop_value(Verifier *v, Type expected) {
    if (type_takes_two(expected)) {
        /* If both halves are wrong, the lower is the one reported. */
        bool lower_fits = v->state.stack_count > 1 && v->state.stack[v->state.stack_count - 2] == expected;
        verify_pop(v, lower_fits ? expected + 1 : TYPE_TOP);
    }
    return verify_pop(v, expected);
}

/* The same, for the instructions that report the upper half. */
static inline Type verify_pop_slots_of(Verifier *v, Type expected) {
    if (type_takes_two(expected)) verify_pop(v, expected + 1);
    return verify_pop(v, expected);
}

static inline void verify_push_value(Verifier *v, Type type) {
    if (unlikely(type_takes_two(type) && v->state.stack_count + 2 > v->code.max_stack)) verify_overflow(v);
    verify_push(v, type);
    if (type_takes_two(type)) verify_push(v, type + 1);
}

/* The slot that was popped last. */
static inline Evidence verify_popped(const Verifier *v, Type type) {
    return (Evidence){FROM_STACK, v->state.stack_count, type};
}

Type verify_get_local(Verifier *v, uint32_t index, Type expected);
void verify_set_local(Verifier *v, uint32_t index, Type type);
void verify_initialize(Verifier *v, Type uninitialized, Type initialized);
/* If the state may not flow into the map, false with the reason. */
bool verify_matches(Verifier *v, const TypeState *state, const TypeState *map, Reason *reason);
void verify_branch(Verifier *v, int32_t target);
void verify_handlers(Verifier *v, bool this_uninitialized);

/* verify_stack_map.c. v->state holds the method's parameters. */
void verify_read_stack_maps(Verifier *v);
const TypeState *verify_find_stack_map(const Verifier *v, uint32_t bci); /* NULL if there is none */
void verify_print_stack_maps(const Verifier *v, FILE *out);

/* verify_instruction.c */
void verify_instruction(Verifier *v, const Bytecode *instruction);
/* `tags` has a bit for each tag that will do. */
bool verify_constant(Verifier *v, uint32_t index, uint32_t tags);

/* verify_members.c */
void verify_field_access(Verifier *v, const Bytecode *instruction);
void verify_call(Verifier *v, const Bytecode *instruction);
