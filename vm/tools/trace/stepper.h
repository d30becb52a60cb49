/* stepper.h: stops at each bytecode of chosen methods, and reads their locals and operand stacks. Nothing here may GC,
 * and neither may a callback. There is one stepper at most. */
#pragma once

#include "vm/core/thread.h"

typedef struct {
    Bytes name; /* of a local, if the class file has it */
    uint32_t slot;
    char type; /* 0 if it is unknown */
    Value value;
} FrameValue;

typedef void (*FrameValueVisitor)(const FrameValue *value, void *context);

/* Before any Java code runs. `step` is called before t->frame's next bytecode. */
void stepper_start(bool (*chooses)(const Method *method), void (*step)(Thread *t));

/* Of any frame; one that was not chosen has none. */
void stepper_visit_locals(const Frame *frame, FrameValueVisitor visit, void *context);
/* Only of the frame that is being stepped, from the bottom up. */
void stepper_visit_operands(const Frame *frame, FrameValueVisitor visit, void *context);
