import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.*;
import jdk.internal.org.objectweb.asm.*;

/**
 * Writes a method as a random walk over valid bytecode. Values stay on the stack across stores, branches and calls, and
 * locals change type, as in no compiler's output. A type is a descriptor letter, with N for a Node.
 */
class RandomMethod {
    /** The parameters include the receiver. */
    record Callee(int opcode, String owner, String name, String parameters, char result) {}

    private static final String TYPES = "IIIJJFDNN", STORED = "ZBCSIJFDN";
    private static final char UNUSABLE = '-';
    private static final long[] INTEGERS = {0, 1, -1, 2, 3, 7, 10, -7, 31, 32, 63, 64, 127, 128, -129, 32767, 32768, -32769,
        65536, 1000000007, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 31, 0xFFFFFFFFL, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final double[] REALS = {0, -0.0, 1, 2, -1.5, 0.1, 3e9, -3e9, 1e19, 1e-42, Double.NaN, 1 / 0.0, -1 / 0.0};

    private final MethodVisitor code;
    private final Random random;
    private final List<Callee> callees;
    private final boolean hasSubroutines;
    private String stack = "";
    private char[] locals;
    private BitSet retyped = new BitSet(), written = new BitSet();
    private int nextPrivateLocal;

    RandomMethod(MethodVisitor code, Random random, List<Callee> callees, boolean hasSubroutines) {
        this.code = code;
        this.random = random;
        this.callees = callees;
        this.hasSubroutines = hasSubroutines;
    }

    void write(String parameters, char result, int steps, int nesting) {
        /* Past 32 registers, reference maps take another form. */
        locals = new char[nextPrivateLocal = nesting > 1 && oneIn(3) ? 40 : 13];
        Arrays.fill(locals, UNUSABLE);
        int slot = 0;
        for (char type : parameters.toCharArray()) {
            locals[slot] = type;
            slot += size(type);
        }
        for (int i = nesting > 1 ? 5 : 0; i > 0; i--) store(1 + random.nextInt(locals.length - 1), 'N');
        for (int i = 0; i < steps; i++) {
            if (nesting > 1 && !oneIn(4)) tryCatch(nesting - 1);
            else step(nesting);
        }
        if (result != 'V') take("" + onStack(result));
        code.visitInsn(type(result).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    static String descriptor(String parameters, char result) { return ("(" + parameters + ")" + result).replace("N", "LNode;"); }
    private static Type type(char type) { return Type.getType(type == 'N' ? "LNode;" : "" + type); }
    private static int size(char type) { return type == 'J' || type == 'D' ? 2 : 1; }
    private static char onStack(char type) { return "ZBCS".indexOf(type) >= 0 ? 'I' : type; }

    private boolean oneIn(int n) { return random.nextInt(n) == 0; }
    private char any(String types) { return types.charAt(random.nextInt(types.length())); }
    private char top() { return stack.charAt(stack.length() - 1); }
    /** The top's type if it is one of these, so that results feed further instructions. */
    private char likely(String types) { return !stack.isEmpty() && types.indexOf(top()) >= 0 ? top() : any(types); }
    private void drop(int count) { stack = stack.substring(0, stack.length() - count); }

    private void emit(int opcode, char result) {
        code.visitInsn(opcode);
        stack += result;
    }

    /** Has these operands on top for the next instruction, using as many as are there already. */
    private void take(String operands) {
        int present = operands.length();
        while (!stack.endsWith(operands.substring(0, present))) present--;
        for (char type : operands.substring(present).toCharArray()) push(type);
        drop(operands.length());
    }

    private void push(char type) {
        int start = random.nextInt(locals.length), slot = (new String(locals) + new String(locals)).indexOf(type, start);
        if (slot >= 0 && !oneIn(4)) code.visitVarInsn(type(type).getOpcode(ILOAD), slot % locals.length);
        else if (type == 'N' && oneIn(40)) code.visitInsn(ACONST_NULL);
        else if (type == 'N') code.visitFieldInsn(GETSTATIC, "Node", "staticN", "LNode;");
        else if (oneIn(4)) code.visitInsn((type == 'I' ? ICONST_0 : type == 'J' ? LCONST_0 : type == 'F' ? FCONST_0 : DCONST_0) + random.nextInt(2));
        else code.visitLdcInsn(constant(type));
        stack += type;
    }

    private Object constant(char type) {
        long integer = INTEGERS[random.nextInt(INTEGERS.length)];
        double real = REALS[random.nextInt(REALS.length)];
        if (type == 'I') return (int) integer;
        if (type == 'J') return integer;
        if (type == 'F') return (float) real;
        return real;
    }

    private void consume() {
        code.visitMethodInsn(INVOKESTATIC, "Node", "mix", descriptor("" + top(), 'V'), false);
        drop(1);
    }

    private void reshape(String wanted) {
        while (!wanted.startsWith(stack)) consume();
        while (stack.length() < wanted.length()) push(wanted.charAt(stack.length()));
    }

    private void setLocal(int slot, char type) {
        written.set(slot);
        if (locals[slot] != type) retyped.set(slot);
        locals[slot] = type;
    }

    private void store(int slot, char type) {
        take("" + type);
        code.visitVarInsn(type(type).getOpcode(ISTORE), slot);
        code.visitLabel(new Label()); /* ASM shows a handler the locals only at labels */
        if (slot > 0 && size(locals[slot - 1]) == 2) setLocal(slot - 1, UNUSABLE);
        if (size(type) == 2) setLocal(slot + 1, UNUSABLE);
        setLocal(slot, type);
    }

    private static char[] without(char[] locals, BitSet slots) {
        char[] rest = locals.clone();
        slots.stream().forEach(slot -> rest[slot] = UNUSABLE);
        return rest;
    }

    /** Where paths have met, an allocation shows a stressed collector the merged reference map. */
    private void place(Label label) {
        code.visitLabel(label);
        if (oneIn(2)) return;
        code.visitInsn(ICONST_0);
        code.visitIntInsn(NEWARRAY, T_INT);
        code.visitInsn(POP);
    }

    private void block(int nesting) {
        for (int i = random.nextInt(nesting > 0 ? 12 : 6); i > 0; i--) step(nesting);
    }

    private void step(int nesting) {
        if (stack.length() > 7) consume();
        switch (random.nextInt(nesting > 0 ? 26 : 22)) {
            case 0, 1 -> push(any(TYPES));
            case 2, 3, 4 -> store(random.nextInt(locals.length - 1), likely(TYPES));
            case 5, 6, 7 -> shuffle();
            case 8, 9, 10 -> arithmetic();
            case 11 -> convert();
            case 12 -> increment();
            case 13, 14 -> field();
            case 15 -> element();
            case 16, 17 -> call();
            case 18 -> object();
            case 19 -> library();
            case 20 -> { if (!stack.isEmpty()) consume(); }
            case 21, 22 -> { if (nesting >= 0) choice(nesting - 1); }
            case 23 -> loop(nesting - 1);
            case 24 -> tryCatch(nesting - 1);
            default -> tryFinally(nesting - 1);
        }
    }

    /** How many entries below the top `above` fill exactly these slots, or -1. */
    private int entries(int above, int slots) {
        int count = 0;
        while (slots > 0 && above + count < stack.length()) slots -= size(stack.charAt(stack.length() - above - ++count));
        return slots == 0 ? count : -1;
    }

    private void shuffle() {
        int opcode = POP + random.nextInt(SWAP - POP + 1);
        int copied = entries(0, opcode == POP2 || opcode >= DUP2 && opcode != SWAP ? 2 : 1);
        int under = copied < 0 ? -1 : entries(copied, opcode == SWAP ? 1 : opcode < DUP ? 0 : (opcode - DUP) % 3);
        if (under < 0) {
            push(any(TYPES));
            return;
        }
        code.visitInsn(opcode);
        String upper = stack.substring(stack.length() - copied);
        drop(copied);
        String lower = stack.substring(stack.length() - under);
        drop(under);
        if (opcode >= DUP) stack += upper + lower + (opcode == SWAP ? "" : upper);
    }

    private void arithmetic() {
        int[] opcodes = {IADD, ISUB, IMUL, IDIV, IREM, INEG, ISHL, ISHR, IUSHR, IAND, IOR, IXOR};
        char type = likely("IJFD");
        int opcode = opcodes[random.nextInt(type == 'I' || type == 'J' ? opcodes.length : 6)];
        take(type + (opcode == INEG ? "" : opcode >= ISHL && opcode <= IUSHR ? "I" : "" + type));
        emit(type(type).getOpcode(opcode), type);
    }

    private void convert() {
        String from = "IIIJJJFFFDDDIIIJFFDD", to = "JFDIFDIJDIJFIIIIIIII";
        char type = likely("IJFD");
        int index;
        do index = random.nextInt(from.length());
        while (from.charAt(index) != type);
        take(("" + type).repeat(I2L + index >= LCMP ? 2 : 1));
        emit(I2L + index, to.charAt(index));
    }

    private void increment() {
        int slot = new String(locals).indexOf('I', random.nextInt(locals.length));
        if (slot < 0) return;
        code.visitIincInsn(slot, (short) (int) constant('I'));
        written.set(slot);
    }

    private void field() {
        int opcode = GETSTATIC + random.nextInt(4);
        char type = any(STORED);
        boolean stores = opcode == PUTSTATIC || opcode == PUTFIELD;
        take((opcode >= GETFIELD ? "N" : "") + (stores ? onStack(type) : ""));
        if (stores && type == 'N') refuseNull();
        code.visitFieldInsn(opcode, "Node", (opcode >= GETFIELD ? "field" : "static") + type, type(type).getDescriptor());
        if (!stores) stack += onStack(type);
    }

    /** A null that was kept would make most of the program throw. */
    private void refuseNull() {
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
        code.visitInsn(POP);
    }

    /** An index that is now and then out of bounds. */
    private void takeIndex() {
        take("I");
        code.visitIntInsn(BIPUSH, oneIn(8) ? Node.LENGTH + 1 : Node.LENGTH - 1);
        code.visitInsn(oneIn(8) ? IREM : IAND);
    }

    private void element() {
        char type = any(STORED);
        boolean stores = oneIn(2);
        if (stores) take("" + onStack(type));
        if (stores && type == 'N') refuseNull();
        if (stores) {
            stack += UNUSABLE;
            takeIndex();
            drop(1);
        } else {
            takeIndex();
        }
        code.visitFieldInsn(GETSTATIC, "Node", "array" + type, "[" + type(type).getDescriptor());
        code.visitInsn(SWAP);
        if (stores) {
            code.visitInsn(size(type) == 2 ? DUP2_X2 : DUP2_X1);
            code.visitInsn(POP2);
            code.visitInsn(type(type).getOpcode(IASTORE));
        } else {
            emit(type(type).getOpcode(IALOAD), onStack(type));
        }
    }

    private void call() {
        if (callees.isEmpty()) return;
        Callee callee = callees.get(callees.size() - 1 - random.nextInt(callees.size()));
        take(callee.parameters);
        String descriptor = descriptor(callee.parameters.substring(callee.opcode == INVOKESTATIC ? 0 : 1), callee.result);
        code.visitMethodInsn(callee.opcode, callee.owner, callee.name, descriptor, callee.opcode == INVOKEINTERFACE);
        if (callee.result != 'V') stack += onStack(callee.result);
    }

    private void object() {
        String name = "Node" + (oneIn(3) ? random.nextInt(3) : 0);
        int kind = random.nextInt(8);
        if (kind < 4) {
            take("I");
            code.visitTypeInsn(NEW, name);
            code.visitInsn(DUP_X1);
            code.visitInsn(SWAP);
            code.visitMethodInsn(INVOKESPECIAL, name, "<init>", "(I)V", false);
            stack += 'N';
        } else if (kind < 6) {
            take("N");
            code.visitTypeInsn(kind == 4 ? INSTANCEOF : CHECKCAST, oneIn(2) ? name : kind == 4 ? "Face" : "Node");
            stack += kind == 4 ? 'I' : 'N';
        } else {
            takeIndex();
            if (kind == 6) code.visitIntInsn(NEWARRAY, T_BOOLEAN + random.nextInt(8));
            else code.visitTypeInsn(ANEWARRAY, name);
            emit(ARRAYLENGTH, 'I');
        }
    }

    private void library() {
        String[] methods = {"min III", "max III", "min JJJ", "max DDD", "abs II", "abs FF", "sqrt DD", "floorMod III", "addExact III"};
        String[] method = methods[random.nextInt(methods.length)].split(" ");
        char result = method[1].charAt(0);
        take(method[1].substring(1));
        code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", method[0], descriptor(method[1].substring(1), result), false);
        stack += result;
    }

    private void branch(Label target) {
        char type = likely(TYPES);
        boolean pair = size(type) == 2 || type == 'F' || oneIn(2);
        take(("" + type).repeat(pair ? 2 : 1));
        if (type == 'J') code.visitInsn(LCMP);
        if (type == 'F' || type == 'D') code.visitInsn((type == 'F' ? FCMPL : DCMPL) + random.nextInt(2));
        if (type == 'N') code.visitJumpInsn((pair ? IF_ACMPEQ : IFNULL) + random.nextInt(2), target);
        else code.visitJumpInsn((type == 'I' && pair ? IF_ICMPEQ : IFEQ) + random.nextInt(6), target);
    }

    private void switchTo(Label[] ways) {
        takeIndex();
        Label[] cases = new Label[1 + random.nextInt(9)];
        int[] keys = new int[cases.length];
        for (int i = 0, key = -3; i < cases.length; i++) {
            cases[i] = ways[i % ways.length];
            keys[i] = key += 1 + random.nextInt(3);
        }
        if (oneIn(2)) code.visitLookupSwitchInsn(ways[ways.length - 1], keys, cases);
        else code.visitTableSwitchInsn(keys[0], keys[0] + cases.length - 1, ways[ways.length - 1], cases);
    }

    /** Where paths meet. The first to arrive decides what the stack holds. */
    private class Join {
        final Label label = new Label();
        String joinedStack;
        char[] joinedLocals;

        void arrive(boolean jumps) {
            if (joinedStack == null) {
                joinedStack = stack;
                joinedLocals = locals.clone();
            }
            reshape(joinedStack);
            for (int i = 0; i < locals.length; i++) if (joinedLocals[i] != locals[i]) joinedLocals[i] = UNUSABLE;
            if (jumps) code.visitJumpInsn(GOTO, label);
        }

        void fallInto() {
            arrive(false);
            place(label);
            locals = joinedLocals;
        }
    }

    private void choice(int nesting) {
        Label[] ways = new Label[oneIn(4) ? 3 : 2];
        Arrays.setAll(ways, i -> new Label());
        if (ways.length == 2) branch(ways[1]);
        else switchTo(ways);
        String stackBefore = stack;
        char[] localsBefore = locals;
        Join join = new Join();
        for (Label way : ways) {
            code.visitLabel(way);
            stack = stackBefore;
            locals = localsBefore.clone();
            block(nesting);
            if (way != ways[ways.length - 1]) join.arrive(true);
        }
        join.fallInto();
    }

    private void loop(int nesting) {
        int counter = nextPrivateLocal++;
        code.visitInsn(ICONST_3);
        code.visitVarInsn(ISTORE, counter);
        for (int i = 0; i < locals.length; i++) if (oneIn(locals[i] == 'N' ? 2 : 5)) setLocal(i, UNUSABLE);
        String stackBefore = stack;
        char[] localsBefore = locals.clone();
        Label start = new Label();
        place(start);
        block(nesting);
        for (int i = 0; i < locals.length; i++)
            if (localsBefore[i] != UNUSABLE && locals[i] != localsBefore[i]) store(i, localsBefore[i]);
        reshape(stackBefore);
        code.visitIincInsn(counter, -1);
        code.visitVarInsn(ILOAD, counter);
        code.visitJumpInsn(IFGT, start);
    }

    /** Writes a block that `handler` covers, and gives the locals that the handler may use. */
    private char[] guarded(int nesting, Label handler) {
        Label start = new Label(), end = new Label();
        char[] localsBefore = locals.clone();
        BitSet outer = retyped;
        retyped = new BitSet();
        code.visitLabel(start);
        block(nesting);
        code.visitInsn(NOP);
        code.visitLabel(end);
        code.visitTryCatchBlock(start, end, handler, "java/lang/RuntimeException");
        char[] unchanged = without(localsBefore, retyped);
        retyped.or(outer);
        return unchanged;
    }

    private void tryCatch(int nesting) {
        Label handler = new Label();
        Join join = new Join();
        char[] inHandler = guarded(nesting, handler);
        join.arrive(true);
        place(handler);
        code.visitMethodInsn(INVOKESTATIC, "Node", "mix", "(Ljava/lang/RuntimeException;)V", false);
        stack = "";
        locals = inHandler;
        block(-1);
        join.fallInto();
    }

    /** The last part is a subroutine in an old class, and is written only for the exception in a new one. */
    private void tryFinally(int nesting) {
        Label handler = new Label(), subroutine = new Label(), after = new Label();
        int exception = nextPrivateLocal++, address = nextPrivateLocal++;
        char[] inHandler = guarded(nesting, handler);
        reshape("");
        char[] afterBody = locals;
        if (hasSubroutines) code.visitJumpInsn(JSR, subroutine);
        code.visitJumpInsn(GOTO, after);
        code.visitLabel(handler);
        code.visitVarInsn(ASTORE, exception);
        locals = inHandler;
        if (hasSubroutines) code.visitJumpInsn(JSR, subroutine);
        else block(-1);
        code.visitVarInsn(ALOAD, exception);
        code.visitInsn(ATHROW);
        stack = "";
        locals = hasSubroutines ? without(afterBody, subroutine(subroutine, address)) : afterBody;
        place(after);
    }

    /** Gives the locals that it spoils for its callers. */
    private BitSet subroutine(Label start, int address) {
        written = new BitSet();
        code.visitLabel(start);
        code.visitVarInsn(ASTORE, address);
        block(-1);
        reshape("");
        code.visitVarInsn(RET, address);
        written.or(written.get(1, locals.length)); /* a long or double that starts one slot lower */
        retyped.or(written);
        return written;
    }
}
