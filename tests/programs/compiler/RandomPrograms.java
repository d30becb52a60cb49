// flags: -Xint
// stress: 17
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.*;
import jdk.internal.org.objectweb.asm.*;

/**
 * Makes three classes of random bytecode from each seed, runs them until they are compiled, and prints a checksum of
 * all that they computed. For a longer search, give the first seed and the number of seeds as arguments.
 * -Xint is for HotSpot alone, whose first-tier compiler crashes on some of these programs.
 * Its interpreter errs on seed 186: it moves a local that a subroutine makes ambiguous, and loses the argument in it.
 */
public class RandomPrograms {
    static final int LEAVES = 8, CALLERS = 5, RUNS = 300;

    static class Program extends ClassLoader {
        final Random random;
        final boolean old;
        final ClassWriter[] classes = new ClassWriter[3];
        final List<RandomMethod.Callee> callees = new ArrayList<>();

        Program(int seed) {
            random = new Random(new SplittableRandom(seed).nextLong());
            old = seed % 3 == 0;
            for (int i = 0; i < classes.length; i++) classes[i] = startClass("Node" + i);
            for (int i = 0; i < LEAVES; i++) addStatic(random.nextInt(5), 0);
            for (ClassWriter writer : classes) {
                add(writer, 0, "virtual", "NIJ", 'J', random.nextInt(6), 0);
                add(writer, 0, "declared", "NDN", 'N', random.nextInt(6), 0);
            }
            callees.add(new RandomMethod.Callee(INVOKEVIRTUAL, "Node", "virtual", "NIJ", 'J'));
            callees.add(new RandomMethod.Callee(INVOKEINTERFACE, "Face", "declared", "NDN", 'N'));
            for (int i = 0; i < CALLERS; i++) addStatic(3 + random.nextInt(8), i % 2);
            for (ClassWriter writer : classes) add(writer, 0, "run", "NIJFDN", 'J', 14, 3);
        }

        ClassWriter startClass(String name) {
            ClassWriter writer = new ClassWriter(old ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES) {
                @Override
                protected String getCommonSuperClass(String a, String b) {
                    return a.startsWith("Node") && b.startsWith("Node") ? "Node" : "java/lang/Object";
                }
            };
            writer.visit(old ? V1_5 : V11, ACC_PUBLIC | ACC_SUPER, name, null, "Node", null);
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "(I)V", null, null);
            code.visitVarInsn(ALOAD, 0);
            code.visitVarInsn(ILOAD, 1);
            code.visitMethodInsn(INVOKESPECIAL, "Node", "<init>", "(I)V", false);
            code.visitInsn(RETURN);
            code.visitMaxs(0, 0);
            return writer;
        }

        void addStatic(int steps, int nesting) {
            String name = "m" + callees.size(), parameters = "";
            for (int i = random.nextInt(7); i > 0; i--) parameters += "IIJFDN".charAt(random.nextInt(6));
            char result = "IJFDNVZBCS".charAt(random.nextInt(10));
            add(classes[0], ACC_STATIC, name, parameters, result, steps, nesting);
            callees.add(new RandomMethod.Callee(INVOKESTATIC, "Node0", name, parameters, result));
        }

        void add(ClassWriter writer, int access, String name, String parameters, char result, int steps, int nesting) {
            String descriptor = RandomMethod.descriptor(parameters.substring(access == ACC_STATIC ? 0 : 1), result);
            if (random.nextInt(12) == 0) access |= ACC_SYNCHRONIZED;
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC | access, name, descriptor, null, null);
            new RandomMethod(code, random, callees, old).write(parameters, result, steps, nesting);
        }

        @Override
        protected Class<?> findClass(String name) {
            byte[] bytes = classes[name.charAt(4) - '0'].toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }

        long run() throws ReflectiveOperationException {
            Node.reset();
            Node[] nodes = new Node[classes.length];
            for (int i = 0; i < nodes.length; i++)
                nodes[i] = (Node) loadClass("Node" + i).getConstructor(int.class).newInstance(i);
            for (int i = 0; i < nodes.length; i++) nodes[i].fieldN = nodes[(i + 1) % nodes.length];
            Arrays.fill(Node.arrayN, Node.staticN = nodes[0]);
            for (int run = 0; run < RUNS; run++) {
                /* Other receivers come late, once calls have been compiled for the first. */
                Node other = nodes[run < RUNS - 30 ? 0 : run % nodes.length];
                for (Node node : nodes) {
                    try {
                        Node.mix(node.run(random.nextInt() >> run, random.nextLong() >> run, run / 3f, -run * 1e9, other));
                    } catch (RuntimeException e) {
                        Node.mix(e);
                    }
                }
            }
            return Node.sum;
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        int first = args.length > 0 ? Integer.parseInt(args[0]) : 0;
        int count = args.length > 1 ? Integer.parseInt(args[1]) : 12;
        for (int seed = first; seed < first + count; seed++)
            System.out.println(seed + ": " + new Program(seed).run() + " after " + Node.failures + " exceptions");
    }
}
