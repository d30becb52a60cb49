// stress: 20011
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.*;
import jdk.internal.org.objectweb.asm.*;

/** Classes with so many members that they are found through a table. The argument, if any, is how many. */
public class ManyMembers extends ClassLoader {
    static int count = 1000;

    /** Sub overrides every third method, and hides every third field. Each name has two descriptors. */
    @Override
    protected Class<?> findClass(String name) {
        boolean isSub = name.equals("Sub");
        String parent = isSub ? "Base" : "java/lang/Object";
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V11, ACC_PUBLIC | ACC_SUPER, name, null, parent, null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
        for (int i = 0; i < count; i += isSub ? 3 : 1) {
            String type = i % 2 == 0 ? "I" : "S";
            writer.visitField(ACC_PUBLIC | ACC_STATIC, "m" + i / 2, type, null, (isSub ? -i : i) % 1000);
            code = writer.visitMethod(ACC_PUBLIC, "m" + i / 2, "()" + type, null, null);
            code.visitIntInsn(SIPUSH, isSub ? -i : i);
            code.visitInsn(IRETURN);
            code.visitMaxs(0, 0);
        }
        byte[] bytes = writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    public static void main(String[] args) throws Throwable {
        if (args.length > 0) count = Integer.parseInt(args[0]);
        Class<?> sub = new ManyMembers().loadClass("Sub");
        Object instance = sub.getConstructor().newInstance();
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Class<?> type = i % 2 == 0 ? int.class : short.class;
            sum = sum * 31 + (int) lookup.findVirtual(sub.getSuperclass(), "m" + i / 2, MethodType.methodType(type)).invoke(instance);
            sum = sum * 31 + (int) lookup.findStaticGetter(sub, "m" + i / 2, type).invoke();
        }
        System.out.println(sum);
        try {
            lookup.findVirtual(sub, "m0", MethodType.methodType(long.class));
        } catch (NoSuchMethodException e) {
            System.out.println(e.getMessage());
        }
    }
}
