#include "vm/exec/counter_plan.h"

#include "vm/classfile/bytecode.h"

#include <string.h>
#include <zlib.h>

typedef struct {
    CounterPlan *plan;
    const ClassFile *file;
    CodeAttribute code;
    SpillwayCounter here; /* what the counters of the current bytecode have in common */
    uint32_t source_hash;
} Planner;

static uint32_t add_text(CounterPlan *plan, const char *text) {
    size_t start = plan->texts.count, bytes = strlen(text) + 1;
    VEC_RESERVE(plan->texts, start + bytes);
    memcpy(plan->texts.items + start, text, bytes);
    plan->texts.count += bytes;
    return start;
}

static uint16_t next_site(Planner *p, SpillwayCounterKind kind) {
    uint64_t key = (uint64_t)p->source_hash << 32 | (uint32_t)p->here.line << 16 | (kind + 1);
    uintptr_t site = (uintptr_t)map_get(&p->plan->sites, key);
    map_put(&p->plan->sites, key, (void *)(site + 1));
    return site;
}

static SpillwayCounter *add(Planner *p, SpillwayCounterKind kind, uint16_t site) {
    VEC_PUSH(p->plan->counters, p->here);
    SpillwayCounter *counter = &p->plan->counters.items[p->plan->counters.count - 1];
    counter->kind = kind;
    counter->site = site;
    return counter;
}

static void add_outcome(Planner *p, size_t first, uint16_t site, uint32_t target) {
    for (size_t i = first; i < p->plan->counters.count; i++)
        if (p->plan->counters.items[i].target == target) return;
    SpillwayCounter *counter = add(p, SPILLWAY_COUNT_BRANCH, site);
    counter->outcome = p->plan->counters.count - 1 - first;
    counter->target = target;
}

/* One outcome for each place that it can go to. */
static void add_branch(Planner *p, const Bytecode *op) {
    size_t first = p->plan->counters.count;
    uint16_t site = next_site(p, SPILLWAY_COUNT_BRANCH);
    if (bytecode_falls_through(op->opcode)) add_outcome(p, first, site, p->here.bci + op->length);
    for (int32_t i = 0; op->table && i < op->extra; i++)
        add_outcome(p, first, site, bytecode_switch_case(op, p->here.bci, i).target);
    add_outcome(p, first, site, op->operand);
}

/* Object's constructor takes no frame, so it cannot fail. */
static bool calls_object_constructor(const ClassFile *file, const Bytecode *op) {
    if (op->opcode != OP_invokespecial || classfile_tag(file, op->operand) != CONSTANT_METHOD) return false;
    MemberRef ref = classfile_member_ref(file, op->operand);
    return classfile_utf8_equals(file, ref.name, "<init>") &&
           bytes_are(classfile_class_name(file, ref.owner), "java/lang/Object");
}

static void add_instruction(Planner *p, const Bytecode *op) {
    switch (op->opcode) {
    case OP_ifeq ... OP_if_acmpne:
    case OP_ifnull ... OP_ifnonnull:
    case OP_tableswitch ... OP_lookupswitch: add_branch(p, op); break;
    case OP_new ... OP_anewarray:
    case OP_multianewarray: add(p, SPILLWAY_COUNT_ALLOCATION, next_site(p, SPILLWAY_COUNT_ALLOCATION)); break;
    case OP_invokevirtual ... OP_invokedynamic:
        if (!calls_object_constructor(p->file, op)) add(p, SPILLWAY_COUNT_CALL, next_site(p, SPILLWAY_COUNT_CALL));
        break;
    default: break;
    }
}

typedef struct {
    uint16_t line; /* that starts here, or 0 */
    bool starts_handler;
} Place;

static void mark_places(const Planner *p, Place *places) {
    for (AttributeCursor cursor = classfile_attributes(p->file, p->code.attributes);
         classfile_next_attribute(&cursor);) {
        if (!classfile_utf8_equals(p->file, cursor.name, "LineNumberTable")) continue;
        for (const uint8_t *row = cursor.body.data + 2; row + 4 <= cursor.next; row += 4)
            if (read_u2(row) < p->code.length) places[read_u2(row)].line = read_u2(row + 2);
    }
    for (uint32_t i = 0; i < p->code.handler_count; i++) {
        uint32_t target = classfile_handler(&p->code, i).target;
        if (target < p->code.length) places[target].starts_handler = true;
    }
}

/* javac gives the jump over a `catch` that fits on one line to that line, which would then seem to have run. */
static void pass_line_to_handler(const Bytecode *op, Place *place) {
    Place *next = place + op->length;
    if (op->opcode != OP_goto || !next->starts_handler || next->line) return;
    next->line = place->line;
    place->line = 0;
}

static void add_method(Planner *p, const char *name) {
    AUTO_FREE Place *places = checked_calloc(p->code.length + 1, sizeof *places);
    mark_places(p, places);
    uint32_t first_with_line = 0;
    while (first_with_line < p->code.length && !places[first_with_line].line) first_with_line++;
    if (!(p->here.line = places[first_with_line].line)) return;
    p->here.method = add_text(p->plan, name);
    p->here.bci = 0;
    add(p, SPILLWAY_COUNT_METHOD, 0);
    Bytecode op;
    for (uint32_t bci = 0; bytecode_decode(&p->code, bci, &op); bci += op.length) {
        p->here.bci = bci;
        pass_line_to_handler(&op, &places[bci]);
        if (places[bci].line) {
            p->here.line = places[bci].line;
            add(p, SPILLWAY_COUNT_LINE, 0);
        }
        if (places[bci].starts_handler)
            add(p, SPILLWAY_COUNT_FAULTED_HANDLER,
                add(p, SPILLWAY_COUNT_HANDLER, next_site(p, SPILLWAY_COUNT_HANDLER))->site);
        add_instruction(p, &op);
    }
}

static bool is_in_source(const ClassFile *file, ClassFileMember method) {
    Bytes name = classfile_utf8(file, method.name);
    bool is_lambda = name.length > 7 && memcmp(name.data, "lambda$", 7) == 0;
    return !(file->access & ACC_SYNTHETIC) && (is_lambda || !(method.access & (ACC_SYNTHETIC | ACC_BRIDGE)));
}

void counter_plan_add_class(CounterPlan *plan, const ClassFile *file, uint32_t *first_of_method) {
    Bytes class_name = classfile_class_name(file, file->this_class);
    Bytes attribute = classfile_attribute(file, file->attributes, "SourceFile");
    Bytes source_name = attribute.data ? classfile_utf8(file, read_u2(attribute.data)) : (Bytes){class_name.data, 0};
    const uint8_t *slash = memrchr(class_name.data, '/', class_name.length);
    AUTO_FREE char *source = checked_format("%.*s%.*s", slash ? (int)(slash + 1 - class_name.data) : 0, class_name.data,
                                            TEXT_OF(source_name));
    Planner p = {.plan = plan,
                 .file = file,
                 .here.source = add_text(plan, source),
                 .source_hash = crc32(0, (const uint8_t *)source, strlen(source))};
    ClassFileMember method = {.next = file->methods};
    for (uint32_t i = 0; i < file->method_count; i++) {
        first_of_method[i] = plan->counters.count;
        method = classfile_member(file, method.next);
        if (!attribute.data || !is_in_source(file, method)) continue;
        p.code = classfile_code(file, method.attributes);
        AUTO_FREE char *name =
            checked_format("%.*s.%.*s%.*s", TEXT_OF(class_name), TEXT_OF(classfile_utf8(file, method.name)),
                           TEXT_OF(classfile_utf8(file, method.descriptor)));
        for (uint32_t k = 0; k < class_name.length; k++)
            if (name[k] == '/') name[k] = '.';
        add_method(&p, name);
    }
    first_of_method[file->method_count] = plan->counters.count;
}

void counter_plan_free(CounterPlan *plan) {
    VEC_FREE(plan->counters);
    VEC_FREE(plan->texts);
    map_free(&plan->sites);
}
