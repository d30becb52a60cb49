// flags: -Xmx64m
// stress: 0
import java.lang.reflect.*;
import java.util.*;
import jdk.internal.org.objectweb.asm.*;

/**
 * Damages real class files at random, then loads, links and runs them. Arguments: the first seed, and how many.
 * With -Ddetails=true it prints the verifier's messages too.
 */
public class Mutants {
    static final String[] SPECIMENS = {"Arithmetic", "Handlers", "Shape", "Square", "Level"};
    static final int[] VERSIONS = {45, 48, 49, 50, 51, 52, 55, 60};
    static final Map<String, byte[]> FILES = new HashMap<>();

    /** Defines all the specimens, so that the mutant is in a package and nest with the others. */
    static class Loader extends ClassLoader {
        final String mutantName;
        final byte[] mutant;

        Loader(String mutantName, byte[] mutant) {
            super("mutants", null);
            this.mutantName = mutantName;
            this.mutant = mutant;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] file = name.equals(mutantName) ? mutant : FILES.get(name);
            if (file == null) throw new ClassNotFoundException(name);
            return defineClass(name, file, 0, file.length);
        }
    }

    static byte[] mutate(byte[] original, Random random) {
        byte[] file = original.clone();
        int version = VERSIONS[random.nextInt(VERSIONS.length)];
        // An enum is invalid before Java 5, and a second fault may or may not hide the first.
        boolean isEnum = (new ClassReader(original).getAccess() & Opcodes.ACC_ENUM) != 0;
        if (random.nextInt(3) == 0 && (version >= 49 || !isEnum)) file[7] = (byte) version;
        // Most of a file is the text of its constants, where all damage is alike.
        int header = new ClassReader(original).header, start = random.nextInt(4) == 0 ? 0 : header;
        int at = start + random.nextInt(file.length - start);
        switch (random.nextInt(16)) {
            // HotSpot reads past the end of a file that stops inside MethodParameters, so none is cut there.
            case 0 -> file = Arrays.copyOf(file, at < header ? at : file.length + random.nextInt(9) - 6);
            case 1, 2 -> file[at] = 0;
            case 3, 4, 5 -> file[at] = (byte) random.nextInt(256);
            case 6, 7, 8 -> file[at] ^= 1 << random.nextInt(8);
            case 9, 10 -> file[at] = file[start + random.nextInt(file.length - start)];
            default -> file[at] += random.nextBoolean() ? 1 : -1;
        }
        // HotSpot takes these for opcodes of its own, and names them in its messages.
        if (at < file.length && (file[at] & 0xFF) >= 202 && (file[at] & 0xFF) <= 238) file[at] = -1;
        return file;
    }

    /** Whether the class has a backward jump or handler, or is too odd to tell. */
    static boolean mayLoop(byte[] file) {
        class Finder extends MethodVisitor {
            final Set<Label> passed = new HashSet<>();
            final List<Label[]> handlers = new ArrayList<>();

            Finder() { super(Opcodes.ASM8); }

            void check(Label... targets) {
                if (!Collections.disjoint(passed, List.of(targets))) throw new IllegalStateException("a loop");
            }

            void checkHandlers() {
                for (Label[] row : handlers) if (passed.contains(row[0]) && !passed.contains(row[1])) check(row[2]);
            }

            @Override public void visitTryCatchBlock(Label start, Label end, Label target, String type) {
                handlers.add(new Label[] {start, end, target});
            }
            @Override public void visitInsn(int opcode) { checkHandlers(); }
            @Override public void visitMethodInsn(int opcode, String owner, String name, String type, boolean kind) {
                checkHandlers();
            }
            @Override public void visitLabel(Label label) { passed.add(label); }
            @Override public void visitJumpInsn(int opcode, Label target) { check(target); }
            @Override public void visitTableSwitchInsn(int low, int high, Label otherwise, Label... targets) {
                visitLookupSwitchInsn(otherwise, null, targets);
            }
            @Override public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
                check(otherwise);
                check(targets);
            }
        }
        try {
            new ClassReader(file).accept(new ClassVisitor(Opcodes.ASM8) {
                @Override
                public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                    return new Finder();
                }
            }, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            return false;
        } catch (RuntimeException | OutOfMemoryError e) {
            return true;
        }
    }

    static String outcome(String name, byte[] file) {
        String stage = "loading";
        try {
            Class<?> mutant = Class.forName(name, false, new Loader(name, file));
            stage = "linking";
            mutant.getFields();
            stage = "running";
            if (mayLoop(file)) return "linked";
            return "gave " + callRun(mutant);
        } catch (InvocationTargetException e) {
            return "threw " + e.getCause();
        } catch (Exception | LinkageError e) {
            // HotSpot verifies methods in the order of their names' addresses, so which fault it reports first may vary.
            boolean brief = stage.equals("linking") && !Boolean.getBoolean("details");
            return stage + " threw " + (brief ? e.getClass().getName() : e);
        }
    }

    static Object callRun(Class<?> mutant) throws ReflectiveOperationException {
        Method run = mutant.getDeclaredMethod("run");
        return Modifier.isStatic(run.getModifiers()) ? run.invoke(null) : "no static method";
    }

    public static void main(String[] args) throws Exception {
        int first = args.length > 0 ? Integer.parseInt(args[0]) : 0;
        int count = args.length > 1 ? Integer.parseInt(args[1]) : 4000;
        for (Class<?> specimen : Specimens.class.getNestMembers())
            FILES.put(specimen.getName(), Mutants.class.getResourceAsStream(specimen.getName() + ".class").readAllBytes());
        for (int seed = first; seed < first + count; seed++) {
            String name = "Specimens$" + SPECIMENS[seed % SPECIMENS.length];
            byte[] file = mutate(FILES.get(name), new Random(new SplittableRandom(seed).nextLong()));
            System.out.println(seed + " " + Scenarios.withoutAddresses(outcome(name, file)).replace("\n", "\\n"));
        }
    }
}
