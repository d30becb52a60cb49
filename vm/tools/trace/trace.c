#include "vm/tools/trace/trace.h"

#include "vm/base/text_stream.h"
#include "vm/base/vec.h"
#include "vm/threads/java_thread.h"
#include "vm/tools/trace/stepper.h"
#include "vm/tools/trace/trace_text.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    FILE *out;
    const char *separator;
} Row;

static VEC(char *) patterns;

static bool is_chosen(const Method *method) {
    AUTO_FREE char *owner = class_external_name(method->owner);
    AUTO_FREE char *name = checked_format("%s.%s", owner, method->name->text);
    FOR_EACH (pattern, patterns)
        if (fnmatch(*pattern, name, 0) == 0) return true;
    return false;
}

/* Says whose bytecodes follow, whenever that changes. */
static void print_heading(FILE *out, const Thread *t) {
    static const Frame *latest_frame;
    if (t->frame == latest_frame && frame_bci(t->frame) != 0) return;
    latest_frame = t->frame;
    const Method *method = frame_method(t->frame);
    AUTO_FREE char *thread = java_thread_name(t);
    AUTO_FREE char *name = method_external_name(method->owner, method->name, method->descriptor);
    fprintf(out, "[%s] %s\n", thread, name);
}

static void print_operand(const FrameValue *operand, void *context) {
    Row *row = context;
    fputs(row->separator, row->out);
    trace_text_value(row->out, operand->type, operand->value);
    row->separator = ", ";
}

static void print_local(const FrameValue *local, void *context) {
    Row *row = context;
    if (local->name.data)
        fprintf(row->out, "%s%.*s=", row->separator, (int)local->name.length, local->name.data);
    else
        fprintf(row->out, "%s%u=", row->separator, local->slot);
    row->separator = "";
    print_operand(local, row);
}

static void print_step(Thread *t) {
    const Frame *frame = t->frame;
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    print_heading(out, t);
    AUTO_FREE char *text = trace_text_instruction(frame_method(frame), frame_bci(frame));
    fprintf(out, "%5d: %-40s locals [", frame_bci(frame), text);
    stepper_visit_locals(frame, print_local, &(Row){out, ""});
    fputs("]  stack [", out);
    stepper_visit_operands(frame, print_operand, &(Row){out, ""});
    fputs("]\n", out);
    AUTO_FREE char *line = text_stream_close(&stream);
    fputs(line, stderr);
}

void trace_start(const char *list) {
    for (char *rest = checked_strdup(list); rest;) VEC_PUSH(patterns, strsep(&rest, ","));
    stepper_start(is_chosen, print_step);
}
