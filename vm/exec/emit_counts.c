#include "vm/exec/emit_counts.h"

void emit_count(Emitter *e, const SpillwayCounter *counter) {
    if (counter) emit(e, R_COUNT, 0, 0, (int32_t)(counter - counters));
}

/* A statement of several lines comes back to them as its operands are ready. That is still one run of each. */
static bool continues_line(const Emitter *e, const SpillwayCounter *line) {
    for (const SpillwayCounter *earlier = line; earlier >= e->counters.first; earlier--) {
        if (earlier->kind != SPILLWAY_COUNT_LINE) continue;
        if (earlier != line && earlier->line == line->line) return true;
        if (earlier->line <= line->line && e->starts_statement[earlier - e->counters.first]) break;
    }
    return false;
}

void emit_line_count(Emitter *e) {
    const SpillwayCounter *line = counters_find(e->counters, SPILLWAY_COUNT_LINE, e->bci, 0);
    if (!line) return;
    e->starts_statement[line - e->counters.first] =
        !e->depth || counters_find(e->counters, SPILLWAY_COUNT_HANDLER, e->bci, 0);
    if (!continues_line(e, line)) emit_count(e, line);
}

const SpillwayCounter *counter_of_outcome(const Emitter *e, uint32_t target) {
    return counters_find(e->counters, SPILLWAY_COUNT_BRANCH, e->bci, target);
}

int32_t emit_counted_jump(Flow *flow, size_t from, uint32_t target) {
    size_t start = flow->e->insns.count;
    emit_count(flow->e, counter_of_outcome(flow->e, target));
    Insn *jump = emit(flow->e, R_GOTO, 0, 0, 0);
    flow_branch(flow, jump, &jump->imm, target);
    return (int32_t)((start - from) * sizeof(Insn));
}
