// stress: 5003
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static support.Show.*;

import java.lang.instrument.*;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.*;
import jdk.internal.org.objectweb.asm.*;

/** Instrumentation.retransformClasses, on our own classes and on the JDK's. */
public class Retransformation implements Opcodes {
    static class Subject {
        static String text() { return "<a b c>"; }
    }

    static ClassFileTransformer replacing(String from, String to, boolean retransforms) {
        return Agent.addTransformer(retransforms, (name, file) -> {
            if (!name.equals("Retransformation$Subject")) return null;
            String text = new String(file, ISO_8859_1);
            int start = text.indexOf('<', text.indexOf("c>") - 6);
            System.out.println("  " + to + " is shown " + text.substring(start, start + 7));
            return (text.substring(0, start) + text.substring(start).replaceFirst(from, to)).getBytes(ISO_8859_1);
        });
    }

    static void retransformSubject(String title) throws Exception {
        Agent.vm.retransformClasses(Subject.class);
        show(title, Subject::text);
    }

    static void order() throws Exception {
        ClassFileTransformer again = replacing("b", "B", true), once = replacing("a", "A", false);
        show("loaded", Subject::text);
        retransformSubject("again");
        Agent.vm.removeTransformer(again);
        retransformSubject("one removed");
        again = replacing("b", "2", true);
        retransformSubject("another added");
        byte[] file = Subject.class.getResourceAsStream("Retransformation$Subject.class").readAllBytes();
        Agent.vm.redefineClasses(new ClassDefinition(Subject.class, new String(file, ISO_8859_1).replace("<a b", "<a_b").getBytes(ISO_8859_1)));
        show("redefined", Subject::text);
        Agent.vm.removeTransformer(again);
        Agent.vm.removeTransformer(once);
    }

    /** Puts code at the start of the methods of this name, or of all. The constants are numbered anew. */
    static byte[] prefixed(byte[] file, String method, Consumer<MethodVisitor> prefix) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(file).accept(new ClassVisitor(ASM8, writer) {
            @Override public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(ASM8, super.visitMethod(access, name, type, signature, thrown)) {
                    @Override public void visitCode() {
                        if (method == null || name.equals(method)) prefix.accept(mv);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }

    static void withPrefix(Class<?> klass, String method, Consumer<MethodVisitor> prefix, Expression use) throws Exception {
        show("before", use);
        String wanted = Type.getInternalName(klass);
        var transformer = Agent.addTransformer(true, (name, file) -> name.equals(wanted) ? prefixed(file, method, prefix) : null);
        Agent.vm.retransformClasses(klass);
        show(klass.getName() + "." + method, use);
        Agent.vm.removeTransformer(transformer);
        Agent.vm.retransformClasses(klass);
        show("after", use);
    }

    /** Methods that the VM runs without a frame, until they are changed. */
    static void shortcuts() throws Exception {
        withPrefix(Integer.class, "reverseBytes", code -> code.visitIincInsn(0, 1), () -> Integer.reverseBytes(1));
        withPrefix(Object.class, "<init>", code -> {
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Thread", "interrupted", "()Z", false);
            code.visitInsn(POP);
        }, () -> {
            Thread.currentThread().interrupt();
            new Object();
            return Thread.interrupted();
        });
    }

    static Object work() throws Exception {
        return List.of(IntStream.range(0, 300).boxed().collect(Collectors.groupingBy(i -> i % 3, TreeMap::new, Collectors.counting())),
                String.format("%5.2f %s", Math.sqrt(2), "text".repeat(2).toUpperCase().hashCode()),
                CompletableFuture.supplyAsync(() -> "async").get(), StackWalker.getInstance().walk(frames -> frames.findFirst()).get().getMethodName(),
                Retransformation.class.getDeclaredMethod("order").getName(), new Error().getStackTrace()[0].getMethodName());
    }

    static void everything() throws Exception {
        show("before", Retransformation::work);
        Class<?>[] all = Arrays.stream(Agent.vm.getAllLoadedClasses()).filter(Agent.vm::isModifiableClass).toArray(Class[]::new);
        Set<String> names = Arrays.stream(all).map(Type::getInternalName).collect(Collectors.toSet());
        Consumer<MethodVisitor> padding = code -> Collections.nCopies(4, NOP).forEach(code::visitInsn);
        prefixed(Subject.class.getResourceAsStream("Retransformation$Subject.class").readAllBytes(), null, padding);
        Agent.addTransformer(true, (name, file) -> names.contains(name) ? prefixed(file, null, padding) : null);
        Agent.vm.retransformClasses(all);
        show("with every class changed", Retransformation::work);
    }

    public static void main(String[] args) throws Exception {
        Agent.load();
        order();
        shortcuts();
        everything();
    }
}
