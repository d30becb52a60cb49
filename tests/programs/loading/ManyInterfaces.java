// stress: 0
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.util.stream.IntStream;
import jdk.internal.org.objectweb.asm.ClassWriter;

/** A class inherits more interfaces than any one class file can list. */
public class ManyInterfaces extends ClassLoader {
    static final int GROUP_SIZE = 22000;

    Class<?> define(int access, String name, String... interfaces) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V11, ACC_PUBLIC | ACC_ABSTRACT | access, name, null, "java/lang/Object", interfaces);
        byte[] bytes = writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    public static void main(String[] args) throws Exception {
        ManyInterfaces loader = new ManyInterfaces();
        String[] groups = {"A", "B", "C"};
        for (String group : groups) {
            String[] members = IntStream.range(0, GROUP_SIZE).mapToObj(i -> group + i).toArray(String[]::new);
            for (String member : members) loader.define(ACC_INTERFACE, member);
            loader.define(ACC_INTERFACE, group, members);
        }
        Class<?> heir = loader.define(0, "Heir", groups);
        for (String group : groups) System.out.println(loader.loadClass(group + (GROUP_SIZE - 1)).isAssignableFrom(heir));
    }
}
