/* opcodes.h: the JVM's instruction set, defined once. */
#pragma once

typedef enum {
    FMT_NONE,
    FMT_S1,
    FMT_U1,
    FMT_S2,
    FMT_LOCAL,
    FMT_IINC,
    FMT_CONSTANT1,
    FMT_CONSTANT,
    FMT_CONSTANT_U1,
    FMT_CONSTANT_PADDED,
    FMT_BRANCH16,
    FMT_BRANCH32,
    FMT_SWITCH,
    FMT_WIDE,
} OperandFormat;

/* The effect is "popped>pushed", in descriptor letters, or "?" where the operand or the stack decides it. */
#define OPCODES(X)                                     \
    X(nop, 0x00, FMT_NONE, ">")                        \
    X(aconst_null, 0x01, FMT_NONE, ">L")               \
    X(iconst_m1, 0x02, FMT_NONE, ">I")                 \
    X(iconst_0, 0x03, FMT_NONE, ">I")                  \
    X(iconst_1, 0x04, FMT_NONE, ">I")                  \
    X(iconst_2, 0x05, FMT_NONE, ">I")                  \
    X(iconst_3, 0x06, FMT_NONE, ">I")                  \
    X(iconst_4, 0x07, FMT_NONE, ">I")                  \
    X(iconst_5, 0x08, FMT_NONE, ">I")                  \
    X(lconst_0, 0x09, FMT_NONE, ">J")                  \
    X(lconst_1, 0x0a, FMT_NONE, ">J")                  \
    X(fconst_0, 0x0b, FMT_NONE, ">F")                  \
    X(fconst_1, 0x0c, FMT_NONE, ">F")                  \
    X(fconst_2, 0x0d, FMT_NONE, ">F")                  \
    X(dconst_0, 0x0e, FMT_NONE, ">D")                  \
    X(dconst_1, 0x0f, FMT_NONE, ">D")                  \
    X(bipush, 0x10, FMT_S1, ">I")                      \
    X(sipush, 0x11, FMT_S2, ">I")                      \
    X(ldc, 0x12, FMT_CONSTANT1, "?")                   \
    X(ldc_w, 0x13, FMT_CONSTANT, "?")                  \
    X(ldc2_w, 0x14, FMT_CONSTANT, "?")                 \
    X(iload, 0x15, FMT_LOCAL, ">I")                    \
    X(lload, 0x16, FMT_LOCAL, ">J")                    \
    X(fload, 0x17, FMT_LOCAL, ">F")                    \
    X(dload, 0x18, FMT_LOCAL, ">D")                    \
    X(aload, 0x19, FMT_LOCAL, ">L")                    \
    X(iload_0, 0x1a, FMT_NONE, ">I")                   \
    X(iload_1, 0x1b, FMT_NONE, ">I")                   \
    X(iload_2, 0x1c, FMT_NONE, ">I")                   \
    X(iload_3, 0x1d, FMT_NONE, ">I")                   \
    X(lload_0, 0x1e, FMT_NONE, ">J")                   \
    X(lload_1, 0x1f, FMT_NONE, ">J")                   \
    X(lload_2, 0x20, FMT_NONE, ">J")                   \
    X(lload_3, 0x21, FMT_NONE, ">J")                   \
    X(fload_0, 0x22, FMT_NONE, ">F")                   \
    X(fload_1, 0x23, FMT_NONE, ">F")                   \
    X(fload_2, 0x24, FMT_NONE, ">F")                   \
    X(fload_3, 0x25, FMT_NONE, ">F")                   \
    X(dload_0, 0x26, FMT_NONE, ">D")                   \
    X(dload_1, 0x27, FMT_NONE, ">D")                   \
    X(dload_2, 0x28, FMT_NONE, ">D")                   \
    X(dload_3, 0x29, FMT_NONE, ">D")                   \
    X(aload_0, 0x2a, FMT_NONE, ">L")                   \
    X(aload_1, 0x2b, FMT_NONE, ">L")                   \
    X(aload_2, 0x2c, FMT_NONE, ">L")                   \
    X(aload_3, 0x2d, FMT_NONE, ">L")                   \
    X(iaload, 0x2e, FMT_NONE, "LI>I")                  \
    X(laload, 0x2f, FMT_NONE, "LI>J")                  \
    X(faload, 0x30, FMT_NONE, "LI>F")                  \
    X(daload, 0x31, FMT_NONE, "LI>D")                  \
    X(aaload, 0x32, FMT_NONE, "LI>L")                  \
    X(baload, 0x33, FMT_NONE, "LI>I")                  \
    X(caload, 0x34, FMT_NONE, "LI>I")                  \
    X(saload, 0x35, FMT_NONE, "LI>I")                  \
    X(istore, 0x36, FMT_LOCAL, "I>")                   \
    X(lstore, 0x37, FMT_LOCAL, "J>")                   \
    X(fstore, 0x38, FMT_LOCAL, "F>")                   \
    X(dstore, 0x39, FMT_LOCAL, "D>")                   \
    X(astore, 0x3a, FMT_LOCAL, "L>")                   \
    X(istore_0, 0x3b, FMT_NONE, "I>")                  \
    X(istore_1, 0x3c, FMT_NONE, "I>")                  \
    X(istore_2, 0x3d, FMT_NONE, "I>")                  \
    X(istore_3, 0x3e, FMT_NONE, "I>")                  \
    X(lstore_0, 0x3f, FMT_NONE, "J>")                  \
    X(lstore_1, 0x40, FMT_NONE, "J>")                  \
    X(lstore_2, 0x41, FMT_NONE, "J>")                  \
    X(lstore_3, 0x42, FMT_NONE, "J>")                  \
    X(fstore_0, 0x43, FMT_NONE, "F>")                  \
    X(fstore_1, 0x44, FMT_NONE, "F>")                  \
    X(fstore_2, 0x45, FMT_NONE, "F>")                  \
    X(fstore_3, 0x46, FMT_NONE, "F>")                  \
    X(dstore_0, 0x47, FMT_NONE, "D>")                  \
    X(dstore_1, 0x48, FMT_NONE, "D>")                  \
    X(dstore_2, 0x49, FMT_NONE, "D>")                  \
    X(dstore_3, 0x4a, FMT_NONE, "D>")                  \
    X(astore_0, 0x4b, FMT_NONE, "L>")                  \
    X(astore_1, 0x4c, FMT_NONE, "L>")                  \
    X(astore_2, 0x4d, FMT_NONE, "L>")                  \
    X(astore_3, 0x4e, FMT_NONE, "L>")                  \
    X(iastore, 0x4f, FMT_NONE, "LII>")                 \
    X(lastore, 0x50, FMT_NONE, "LIJ>")                 \
    X(fastore, 0x51, FMT_NONE, "LIF>")                 \
    X(dastore, 0x52, FMT_NONE, "LID>")                 \
    X(aastore, 0x53, FMT_NONE, "LIL>")                 \
    X(bastore, 0x54, FMT_NONE, "LII>")                 \
    X(castore, 0x55, FMT_NONE, "LII>")                 \
    X(sastore, 0x56, FMT_NONE, "LII>")                 \
    X(pop, 0x57, FMT_NONE, "?")                        \
    X(pop2, 0x58, FMT_NONE, "?")                       \
    X(dup, 0x59, FMT_NONE, "?")                        \
    X(dup_x1, 0x5a, FMT_NONE, "?")                     \
    X(dup_x2, 0x5b, FMT_NONE, "?")                     \
    X(dup2, 0x5c, FMT_NONE, "?")                       \
    X(dup2_x1, 0x5d, FMT_NONE, "?")                    \
    X(dup2_x2, 0x5e, FMT_NONE, "?")                    \
    X(swap, 0x5f, FMT_NONE, "?")                       \
    X(iadd, 0x60, FMT_NONE, "II>I")                    \
    X(ladd, 0x61, FMT_NONE, "JJ>J")                    \
    X(fadd, 0x62, FMT_NONE, "FF>F")                    \
    X(dadd, 0x63, FMT_NONE, "DD>D")                    \
    X(isub, 0x64, FMT_NONE, "II>I")                    \
    X(lsub, 0x65, FMT_NONE, "JJ>J")                    \
    X(fsub, 0x66, FMT_NONE, "FF>F")                    \
    X(dsub, 0x67, FMT_NONE, "DD>D")                    \
    X(imul, 0x68, FMT_NONE, "II>I")                    \
    X(lmul, 0x69, FMT_NONE, "JJ>J")                    \
    X(fmul, 0x6a, FMT_NONE, "FF>F")                    \
    X(dmul, 0x6b, FMT_NONE, "DD>D")                    \
    X(idiv, 0x6c, FMT_NONE, "II>I")                    \
    X(ldiv, 0x6d, FMT_NONE, "JJ>J")                    \
    X(fdiv, 0x6e, FMT_NONE, "FF>F")                    \
    X(ddiv, 0x6f, FMT_NONE, "DD>D")                    \
    X(irem, 0x70, FMT_NONE, "II>I")                    \
    X(lrem, 0x71, FMT_NONE, "JJ>J")                    \
    X(frem, 0x72, FMT_NONE, "FF>F")                    \
    X(drem, 0x73, FMT_NONE, "DD>D")                    \
    X(ineg, 0x74, FMT_NONE, "I>I")                     \
    X(lneg, 0x75, FMT_NONE, "J>J")                     \
    X(fneg, 0x76, FMT_NONE, "F>F")                     \
    X(dneg, 0x77, FMT_NONE, "D>D")                     \
    X(ishl, 0x78, FMT_NONE, "II>I")                    \
    X(lshl, 0x79, FMT_NONE, "JI>J")                    \
    X(ishr, 0x7a, FMT_NONE, "II>I")                    \
    X(lshr, 0x7b, FMT_NONE, "JI>J")                    \
    X(iushr, 0x7c, FMT_NONE, "II>I")                   \
    X(lushr, 0x7d, FMT_NONE, "JI>J")                   \
    X(iand, 0x7e, FMT_NONE, "II>I")                    \
    X(land, 0x7f, FMT_NONE, "JJ>J")                    \
    X(ior, 0x80, FMT_NONE, "II>I")                     \
    X(lor, 0x81, FMT_NONE, "JJ>J")                     \
    X(ixor, 0x82, FMT_NONE, "II>I")                    \
    X(lxor, 0x83, FMT_NONE, "JJ>J")                    \
    X(iinc, 0x84, FMT_IINC, ">")                       \
    X(i2l, 0x85, FMT_NONE, "I>J")                      \
    X(i2f, 0x86, FMT_NONE, "I>F")                      \
    X(i2d, 0x87, FMT_NONE, "I>D")                      \
    X(l2i, 0x88, FMT_NONE, "J>I")                      \
    X(l2f, 0x89, FMT_NONE, "J>F")                      \
    X(l2d, 0x8a, FMT_NONE, "J>D")                      \
    X(f2i, 0x8b, FMT_NONE, "F>I")                      \
    X(f2l, 0x8c, FMT_NONE, "F>J")                      \
    X(f2d, 0x8d, FMT_NONE, "F>D")                      \
    X(d2i, 0x8e, FMT_NONE, "D>I")                      \
    X(d2l, 0x8f, FMT_NONE, "D>J")                      \
    X(d2f, 0x90, FMT_NONE, "D>F")                      \
    X(i2b, 0x91, FMT_NONE, "I>I")                      \
    X(i2c, 0x92, FMT_NONE, "I>I")                      \
    X(i2s, 0x93, FMT_NONE, "I>I")                      \
    X(lcmp, 0x94, FMT_NONE, "JJ>I")                    \
    X(fcmpl, 0x95, FMT_NONE, "FF>I")                   \
    X(fcmpg, 0x96, FMT_NONE, "FF>I")                   \
    X(dcmpl, 0x97, FMT_NONE, "DD>I")                   \
    X(dcmpg, 0x98, FMT_NONE, "DD>I")                   \
    X(ifeq, 0x99, FMT_BRANCH16, "I>")                  \
    X(ifne, 0x9a, FMT_BRANCH16, "I>")                  \
    X(iflt, 0x9b, FMT_BRANCH16, "I>")                  \
    X(ifge, 0x9c, FMT_BRANCH16, "I>")                  \
    X(ifgt, 0x9d, FMT_BRANCH16, "I>")                  \
    X(ifle, 0x9e, FMT_BRANCH16, "I>")                  \
    X(if_icmpeq, 0x9f, FMT_BRANCH16, "II>")            \
    X(if_icmpne, 0xa0, FMT_BRANCH16, "II>")            \
    X(if_icmplt, 0xa1, FMT_BRANCH16, "II>")            \
    X(if_icmpge, 0xa2, FMT_BRANCH16, "II>")            \
    X(if_icmpgt, 0xa3, FMT_BRANCH16, "II>")            \
    X(if_icmple, 0xa4, FMT_BRANCH16, "II>")            \
    X(if_acmpeq, 0xa5, FMT_BRANCH16, "LL>")            \
    X(if_acmpne, 0xa6, FMT_BRANCH16, "LL>")            \
    X(goto, 0xa7, FMT_BRANCH16, ">")                   \
    X(jsr, 0xa8, FMT_BRANCH16, "?")                    \
    X(ret, 0xa9, FMT_LOCAL, ">")                       \
    X(tableswitch, 0xaa, FMT_SWITCH, "I>")             \
    X(lookupswitch, 0xab, FMT_SWITCH, "I>")            \
    X(ireturn, 0xac, FMT_NONE, "I>")                   \
    X(lreturn, 0xad, FMT_NONE, "J>")                   \
    X(freturn, 0xae, FMT_NONE, "F>")                   \
    X(dreturn, 0xaf, FMT_NONE, "D>")                   \
    X(areturn, 0xb0, FMT_NONE, "L>")                   \
    X(return, 0xb1, FMT_NONE, ">")                     \
    X(getstatic, 0xb2, FMT_CONSTANT, "?")              \
    X(putstatic, 0xb3, FMT_CONSTANT, "?")              \
    X(getfield, 0xb4, FMT_CONSTANT, "?")               \
    X(putfield, 0xb5, FMT_CONSTANT, "?")               \
    X(invokevirtual, 0xb6, FMT_CONSTANT, "?")          \
    X(invokespecial, 0xb7, FMT_CONSTANT, "?")          \
    X(invokestatic, 0xb8, FMT_CONSTANT, "?")           \
    X(invokeinterface, 0xb9, FMT_CONSTANT_PADDED, "?") \
    X(invokedynamic, 0xba, FMT_CONSTANT_PADDED, "?")   \
    X(new, 0xbb, FMT_CONSTANT, ">L")                   \
    X(newarray, 0xbc, FMT_U1, "I>L")                   \
    X(anewarray, 0xbd, FMT_CONSTANT, "I>L")            \
    X(arraylength, 0xbe, FMT_NONE, "L>I")              \
    X(athrow, 0xbf, FMT_NONE, "L>")                    \
    X(checkcast, 0xc0, FMT_CONSTANT, "L>L")            \
    X(instanceof, 0xc1, FMT_CONSTANT, "L>I")           \
    X(monitorenter, 0xc2, FMT_NONE, "L>")              \
    X(monitorexit, 0xc3, FMT_NONE, "L>")               \
    X(wide, 0xc4, FMT_WIDE, "?")                       \
    X(multianewarray, 0xc5, FMT_CONSTANT_U1, "?")      \
    X(ifnull, 0xc6, FMT_BRANCH16, "L>")                \
    X(ifnonnull, 0xc7, FMT_BRANCH16, "L>")             \
    X(goto_w, 0xc8, FMT_BRANCH32, ">")                 \
    X(jsr_w, 0xc9, FMT_BRANCH32, "?")

#define AS_OPCODE(name, byte, format, effect) OP_##name = byte,
typedef enum { OPCODES(AS_OPCODE) OPCODE_COUNT } Opcode;
#undef AS_OPCODE

typedef struct {
    const char *name, *effect;
    OperandFormat format;
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];
