// stress: 0
import java.nio.file.*;
import java.util.*;
import jdk.internal.org.objectweb.asm.*;

/** The boot loader reads folders and every kind of jar, appended to its path or patched into a module. */
public class BootClassPath {
    public static class Child {
        public static void main(String[] args) {
            try {
                Class<?> found = Class.forName(args[0], true, null);
                System.out.println(found.getPackage() + " in module " + found.getModule().getName());
                System.out.println(Arrays.asList(Package.getPackages()).contains(found.getPackage()));
            } catch (ClassNotFoundException | LinkageError e) {
                System.out.println(e);
            }
        }
    }

    static void run(String title, String option, String name) throws Exception {
        System.out.println(title);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(java, option, "-cp", System.getProperty("java.class.path"),
                Child.class.getName(), name).inheritIO().start();
        System.out.println("exit " + child.waitFor());
    }

    /** The VM itself reads the annotations of the boot loader's methods, and the format check does not look at them. */
    static byte[] withEndlessAnnotations() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, "p/C", null, "java/lang/Object", null);
        writer.visitMethod(Opcodes.ACC_NATIVE, "f", "()V", null, null).visitAttribute(new Attribute("RuntimeVisibleAnnotations") {
            @Override protected ByteVector write(ClassWriter unused, byte[] code, int length, int maxStack, int maxLocals) {
                return new ByteVector().putShort(0xFFFF).putShort(0xFFFF).putShort(0xFFFF).putShort(1).putByte('[').putShort(0xFFFF);
            }
        });
        return writer.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        byte[] file = Assembler.assemble(List.of("class p/A"));
        Map<String, byte[]> jars = Jars.ofEachKind("p/A.class", file);
        jars.put("truncated", Arrays.copyOf(jars.get("deflated"), 100));
        jars.put("empty", new byte[0]);
        for (var jar : jars.entrySet()) {
            Path path = Files.write(Path.of(jar.getKey() + " é.jar"), jar.getValue());
            run(jar.getKey(), "-Xbootclasspath/a:missing:" + path, "p.A");
        }
        Files.write(Files.createDirectories(Path.of("folder/p")).resolve("A.class"), file);
        run("a folder", "-Xbootclasspath/a:folder", "p.A");
        Files.write(Path.of("folder/p/B.class"), file);
        run("a file of another class", "-Xbootclasspath/a:folder", "p.B");
        Files.write(Path.of("folder/p/C.class"), withEndlessAnnotations());
        run("damaged annotations", "-Xbootclasspath/a:folder", "p.C");
        run("a patch that adds a package", "--patch-module=java.logging=stored é.jar", "p.A");
        Files.write(Files.createDirectories(Path.of("patch/java/util")).resolve("Extra.class"),
                Assembler.assemble(List.of("class java/util/Extra")));
        run("a patch of java.base", "--patch-module=java.base=patch", "java.util.Extra");
        run("an appended class cannot join java.base", "-Xbootclasspath/a:patch", "java.util.Extra");
    }
}
