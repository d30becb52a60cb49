import java.util.*;
import jdk.internal.org.objectweb.asm.*;

/**
 * Makes a class file, valid or not, from a few lines of text.
 *
 * <pre>
 * class NAME [FLAG...] [vMAJOR[.MINOR]] [extends NAME] [implements|permits|members NAME,...] [host NAME]
 * field NAME DESCRIPTOR [FLAG...]
 * method NAME DESCRIPTOR [FLAG...] [: INSTRUCTION | INSTRUCTION...]
 * </pre>
 *
 * Everything is public unless a flag, such as "package", says otherwise. A class gets a default constructor unless it
 * declares one. Stack maps and limits are computed unless the class has the flag "raw".
 */
final class Assembler implements Opcodes {
    private ClassWriter writer;
    private MethodVisitor code;
    private Map<String, Label> labels;
    private int maxStack, maxLocals;

    static byte[] assemble(List<String> lines) {
        return new Assembler().assembleClass(lines);
    }

    private byte[] assembleClass(List<String> lines) {
        List<String> header = words(lines.get(0));
        String superclass = after(header, "extends", "java/lang/Object");
        begin(header, superclass);
        for (String line : lines.subList(1, lines.size())) member(line);
        if (!header.contains("interface") && lines.stream().noneMatch(line -> line.startsWith("method <init>")))
            member("method <init> ()V : aload 0 | invokespecial " + superclass + " <init> ()V | return");
        return writer.toByteArray();
    }

    @SuppressWarnings("deprecation") // the JDK's copy of ASM calls sealing experimental
    private void begin(List<String> header, String superclass) {
        int version = V16 + 1;
        for (String word : header) {
            if (!word.matches("v[0-9.]+")) continue;
            String[] parts = (word.substring(1) + ".0").split("\\.");
            version = Integer.parseInt(parts[0]) | Integer.parseInt(parts[1]) << 16;
        }
        int computed = (version & 0xFFFF) < V1_7 ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES;
        writer = new ClassWriter(header.contains("raw") ? 0 : computed) {
            @Override
            protected String getCommonSuperClass(String a, String b) {
                return "java/lang/Object";
            }
        };
        int kind = header.contains("interface") ? ACC_ABSTRACT : 0;
        writer.visit(version, flags(header) | kind, header.get(1), null, superclass, list(header, "implements"));
        for (String host : list(header, "host")) writer.visitNestHost(host);
        for (String member : list(header, "members")) writer.visitNestMember(member);
        for (String subclass : list(header, "permits")) writer.visitPermittedSubclassExperimental(subclass);
    }

    private void member(String line) {
        String[] halves = line.split(" : ", 2);
        List<String> head = words(halves[0]);
        int flags = flags(head.subList(3, head.size()));
        if (head.get(0).equals("field")) {
            writer.visitField(flags, head.get(1), head.get(2), null, null);
            return;
        }
        code = writer.visitMethod(flags, head.get(1), head.get(2), null, null);
        if (halves.length == 1) return;
        labels = new HashMap<>();
        maxStack = maxLocals = 4;
        for (String instruction : halves[1].split("\\|")) directive(words(instruction));
        code.visitMaxs(maxStack, maxLocals);
    }

    private void directive(List<String> words) {
        String name = words.get(0);
        List<String> rest = words.subList(1, words.size());
        switch (name) {
            case "at" -> code.visitLabel(label(rest.get(0)));
            case "limits" -> {
                maxStack = Integer.parseInt(rest.get(0));
                maxLocals = Integer.parseInt(rest.get(1));
            }
            case "try" -> code.visitTryCatchBlock(label(rest.get(0)), label(rest.get(1)), label(rest.get(2)),
                    rest.size() > 3 ? rest.get(3) : null);
            case "frame" -> {
                Object[] locals = types(rest.get(0)), stack = types(rest.get(1));
                code.visitFrame(F_NEW, locals.length, locals, stack.length, stack);
            }
            case "repeat" -> {
                for (int i = Integer.parseInt(rest.get(0)); i > 0; i--) directive(rest.subList(1, rest.size()));
            }
            case "say" -> {
                code.visitLdcInsn(String.join(" ", rest));
                directive(List.of("show"));
            }
            case "show" -> code.visitMethodInsn(INVOKESTATIC, "Scenarios", "show", "(Ljava/lang/Object;)V", false);
            case "showint" -> code.visitMethodInsn(INVOKESTATIC, "Scenarios", "show", "(I)V", false);
            case "make" -> {
                code.visitTypeInsn(NEW, rest.get(0));
                code.visitInsn(DUP);
                code.visitMethodInsn(INVOKESPECIAL, rest.get(0), "<init>", "()V", false);
            }
            case "ldc" -> code.visitLdcInsn(constant(rest));
            default -> instruction(opcodeConstant(name), rest);
        }
    }

    private void instruction(int opcode, List<String> operands) {
        String first = operands.isEmpty() ? null : operands.get(0);
        if (first == null) code.visitInsn(opcode);
        else if (opcode == BIPUSH || opcode == SIPUSH || opcode == NEWARRAY) code.visitIntInsn(opcode, Integer.parseInt(first));
        else if (opcode <= ASTORE || opcode == RET) code.visitVarInsn(opcode, Integer.parseInt(first));
        else if (opcode == IINC) code.visitIincInsn(Integer.parseInt(first), Integer.parseInt(operands.get(1)));
        else if (opcode <= JSR || opcode >= IFNULL) code.visitJumpInsn(opcode, label(first));
        else if (opcode <= PUTFIELD) code.visitFieldInsn(opcode, first, operands.get(1), operands.get(2));
        else if (opcode <= INVOKEINTERFACE)
            code.visitMethodInsn(opcode, first, operands.get(1), operands.get(2),
                    opcode == INVOKEINTERFACE || operands.contains("interface"));
        else if (opcode == INVOKEDYNAMIC) code.visitInvokeDynamicInsn(first, operands.get(1), handle(operands, 2));
        else if (opcode == MULTIANEWARRAY) code.visitMultiANewArrayInsn(first, Integer.parseInt(operands.get(1)));
        else code.visitTypeInsn(opcode, first);
    }

    /** "class NAME", "type DESCRIPTOR", "handle HANDLE", "dynamic NAME DESCRIPTOR HANDLE [CONSTANT]", or a string. */
    private static Object constant(List<String> words) {
        return switch (words.get(0)) {
            case "class" -> Type.getObjectType(words.get(1));
            case "type" -> Type.getMethodType(words.get(1));
            case "handle" -> handle(words, 1);
            case "dynamic" -> new ConstantDynamic(words.get(1), words.get(2), handle(words, 3),
                    words.size() > 7 ? new Object[] {constant(words.subList(7, words.size()))} : new Object[0]);
            default -> words.get(0);
        };
    }

    /** "KIND OWNER NAME DESCRIPTOR" */
    private static Handle handle(List<String> words, int at) {
        int kind = opcodeConstant("H_" + words.get(at));
        return new Handle(kind, words.get(at + 1), words.get(at + 2), words.get(at + 3), kind == H_INVOKEINTERFACE);
    }

    /** A list with commas, or "-". An object that is not yet initialised is named by the label of its "new". */
    private Object[] types(String list) {
        if (list.equals("-")) return new Object[0];
        Map<String, Object> simple =
                Map.of("top", TOP, "int", INTEGER, "float", FLOAT, "long", LONG, "null", NULL, "this", UNINITIALIZED_THIS);
        return Arrays.stream(list.split(","))
                .map(type -> type.startsWith("@") ? label(type.substring(1)) : simple.getOrDefault(type, type))
                .toArray();
    }

    private Label label(String name) {
        return labels.computeIfAbsent(name, unused -> new Label());
    }

    private static int flags(List<String> words) {
        int flags = Collections.disjoint(words, List.of("private", "protected", "package")) ? ACC_PUBLIC : 0;
        for (String word : words)
            if (word.matches("public|private|protected|static|final|synchronized|volatile|transient|native|interface"
                    + "|abstract|strict|super|enum|annotation|module|bridge")) flags |= opcodeConstant("ACC_" + word);
        return flags;
    }

    private static int opcodeConstant(String name) {
        try {
            return Opcodes.class.getField(name.toUpperCase(Locale.ROOT)).getInt(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(name, e);
        }
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split(" +"));
    }

    private static String after(List<String> words, String keyword, String otherwise) {
        return words.contains(keyword) ? words.get(words.indexOf(keyword) + 1) : otherwise;
    }

    private static String[] list(List<String> words, String keyword) {
        return words.contains(keyword) ? after(words, keyword, null).split(",") : new String[0];
    }
}
