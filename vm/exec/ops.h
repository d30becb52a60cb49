/* ops.h: the register instruction set. Unless a row says otherwise, an instruction computes a from b and c. */
#pragma once

#include "vm/core/frame.h"

/* In the order of the JVM's own opcodes. */
#define INTEGER_OPERATIONS(X, Y) \
    X(Y, ADD) X(Y, SUB) X(Y, MUL) X(Y, DIV) X(Y, REM) X(Y, SHL) X(Y, SHR) X(Y, USHR) X(Y, AND) X(Y, OR) X(Y, XOR)
#define CONDITIONS(X, Y) X(Y, EQ) X(Y, NE) X(Y, LT) X(Y, GE) X(Y, GT) X(Y, LE)
/* How a field or element is held. */
#define STORAGE_KINDS(X, Y) X(Y, BOOLEAN) X(Y, BYTE) X(Y, CHAR) X(Y, SHORT) X(Y, 32) X(Y, 64) X(Y, REF)

/* clang-format off */
#define REGISTER_OPS(X, FAMILY)                                                                                        \
    X(DATA)           /* a cell that belongs to the instruction before it */                                           \
    X(NOP)                                                                                                             \
    X(UNLINKED)       /* resolves its bytecode's constant, and becomes the instruction for that */                     \
    X(WARM)           /* starts a method or a loop: counts towards compiling it */                                     \
    X(COUNT)          /* adds 1 to counter number imm */                                                               \
    X(PROBE)                                                                                                           \
    X(MOVE)                                                                                                            \
    X(CONST)          /* imm, extended by its sign */                                                                  \
    X(CONST_WIDE)     /* the next cell */                                                                              \
    X(LOAD_ROOT)      /* the root at `address` */                                                                      \
    X(UNBOX)                                                                                                           \
    INTEGER_OPERATIONS(FAMILY, INT_)                                                                                   \
    INTEGER_OPERATIONS(FAMILY, LONG_)                                                                                  \
    INTEGER_OPERATIONS(FAMILY, INT_IMM_)  /* b and imm, which is neither 0 nor -1 as a divisor */                      \
    INTEGER_OPERATIONS(FAMILY, LONG_IMM_)                                                                              \
    X(FLOAT_ADD) X(FLOAT_SUB) X(FLOAT_MUL) X(FLOAT_DIV) X(FLOAT_REM)                                                   \
    X(DOUBLE_ADD) X(DOUBLE_SUB) X(DOUBLE_MUL) X(DOUBLE_DIV) X(DOUBLE_REM)                                              \
    X(INT_NEG) X(LONG_NEG) X(FLOAT_NEG) X(DOUBLE_NEG)                                                                  \
    X(I2L) X(I2F) X(I2D) X(L2I) X(L2F) X(L2D) X(F2I) X(F2L) X(F2D) X(D2I) X(D2L) X(D2F) X(I2B) X(I2C) X(I2S)           \
    X(LCMP) X(FCMPL) X(FCMPG) X(DCMPL) X(DCMPG)                                                                        \
    /* Branches compare a with b, and go imm bytes on. */                                                              \
    CONDITIONS(FAMILY, IF_INT_)                                                                                        \
    CONDITIONS(FAMILY, IF_IMM_)    /* b is a signed 16-bit number */                                                   \
    CONDITIONS(FAMILY, IF_LONG_)   /* references too */                                                                \
    CONDITIONS(FAMILY, IF_FLOAT_)  /* as after fcmpg: a NaN counts as greater */                                       \
    CONDITIONS(FAMILY, IF_DOUBLE_)                                                                                     \
    X(IF_NULL) X(IF_NOT_NULL) X(GOTO)                                                                                  \
    X(TABLE_SWITCH) X(LOOKUP_SWITCH) /* on a, among b SwitchRows in the next cells; imm is the default */              \
    /* Fields: a is the value. The object is b and the offset imm; for statics the offset is b, in the mirror whose    \
     * root is at `address`. Elements: a is the value, b the array and c the index. */                                 \
    STORAGE_KINDS(FAMILY, GET_FIELD_) STORAGE_KINDS(FAMILY, PUT_FIELD_)                                                \
    STORAGE_KINDS(FAMILY, GET_STATIC_) STORAGE_KINDS(FAMILY, PUT_STATIC_)                                              \
    STORAGE_KINDS(FAMILY, GET_ELEMENT_) STORAGE_KINDS(FAMILY, PUT_ELEMENT_)                                            \
    X(ARRAY_LENGTH)                                                                                                    \
    /* `address` is a Class. */                                                                                        \
    X(NEW) X(NEW_ARRAY) X(NEW_MULTI_ARRAY) X(CHECK_CAST) X(INSTANCE_OF)                                                \
    X(THROW) X(MONITOR_ENTER) X(MONITOR_EXIT)  /* of b */                                                              \
    /* Calls have CallOperands in the next cell. `address` is a Method. */                                             \
    X(CALL_STATIC) X(CALL_DIRECT) X(CALL_VIRTUAL) /* b is the vtable index */ X(CALL_INTERFACE)                        \
    X(CALL_POLYMORPHIC)   /* invokeBasic or linkTo... */                                                               \
    X(CALL_INTRINSIC)     /* tries intrinsic number b first */                                                          \
    X(CALL_OBJECT_INIT)                                                                                                \
    X(TRY_INTRINSIC)      /* starts a method: returns from it if intrinsic number b succeeds */                        \
    X(NATIVE)             /* a NativeSignature fills the next b cells */                                               \
    X(LEAVE)              /* before a return: frees the frame's monitors and the stack's reserve */                    \
    X(RETURN)             /* b */                                                                                      \
    X(RETURN_BOOLEAN) X(RETURN_VOID)                                                                                   \
    X(RETURN_ANNOUNCED)   /* any of the three, told to listeners */                                                    \
    X(EXIT)               /* back to C */
/* clang-format on */

#define AS_OP(name) R_##name,
#define AS_FAMILY_OP(family, member) R_##family##member,
typedef enum { REGISTER_OPS(AS_OP, AS_FAMILY_OP) } RegisterOp;

#define AS_MEMBER(family, member) family##member,
typedef enum { INTEGER_OPERATIONS(AS_MEMBER, OPERATION_) } Operation;
typedef enum { CONDITIONS(AS_MEMBER, CONDITION_) } Condition;
typedef enum { STORAGE_KINDS(AS_MEMBER, STORAGE_) } Storage;

static inline Storage storage_of(char type) {
    switch (type) {
    case 'Z': return STORAGE_BOOLEAN;
    case 'B': return STORAGE_BYTE;
    case 'C': return STORAGE_CHAR;
    case 'S': return STORAGE_SHORT;
    case 'I':
    case 'F': return STORAGE_32;
    case 'J':
    case 'D': return STORAGE_64;
    default: return STORAGE_REF;
    }
}

typedef struct {
    int32_t key, offset;
} SwitchRow;

/* Operand a of a CHECK_CAST that guards a call, and so fails with another error. */
enum { CAST_OF_RECEIVER = 1 };

enum { CALL_CELLS = 2, INLINE_ARGUMENTS = 4 };

/* The arguments stay where they are, in any registers, until the call copies them into the new frame. */
typedef struct {
    uint16_t first[INLINE_ARGUMENTS];
    uint32_t frame_offset : 23; /* of the callee's frame from the caller's, in bytes */
    uint32_t count : 9;
    /* With more than INLINE_ARGUMENTS, the list of them all. Else the class of the first receiver, if the call has
     * met no other that matters and that class outlives the code; or 0. */
    LowPtr all;
} CallOperands;

_Static_assert(sizeof(CallOperands) == sizeof(Insn), "the operands of a call fill one cell");

static inline CallOperands *call_operands(const Insn *call) { return (CallOperands *)(call + 1); }
static inline const uint16_t *call_arguments(const Insn *call) {
    const CallOperands *operands = call_operands(call);
    return operands->count > INLINE_ARGUMENTS ? low_to(operands->all) : operands->first;
}

static inline const Class *call_expected_receiver(const Insn *call) {
    return call_operands(call)->count > INLINE_ARGUMENTS ? NULL : low_to(call_operands(call)->all);
}
static inline void call_expect_receiver(Insn *call, const Class *receiver) {
    if (call_operands(call)->count <= INLINE_ARGUMENTS) call_operands(call)->all = low_from(receiver);
}

/* Whether it may write to register a. */
static inline bool op_has_result(RegisterOp op) {
    switch (op) {
    case R_DATA ... R_NOP:
    case R_WARM ... R_COUNT:
    case R_IF_INT_EQ ... R_LOOKUP_SWITCH:
    case R_PUT_FIELD_BOOLEAN ... R_PUT_FIELD_REF:
    case R_PUT_STATIC_BOOLEAN ... R_PUT_STATIC_REF:
    case R_PUT_ELEMENT_BOOLEAN ... R_PUT_ELEMENT_REF:
    case R_CHECK_CAST:
    case R_THROW ... R_MONITOR_EXIT:
    case R_TRY_INTRINSIC:
    case R_LEAVE ... R_EXIT: return false;
    default: return true;
    }
}

/* What runs this instruction, given its operands. */
Handler op_handler(RegisterOp op, const Insn *insn);
