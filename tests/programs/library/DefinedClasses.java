// stress: 307
import static jdk.internal.org.objectweb.asm.Opcodes.*;
import static support.Show.*;

import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.module.*;
import java.lang.ref.WeakReference;
import java.util.*;
import java.util.function.*;
import jdk.internal.org.objectweb.asm.*;

/** Classes made at run time: hidden ones, dynamic constants and call sites, and loaders of the program's own. */
public class DefinedClasses {
    private static String secret = "secret";
    static int bootstraps;

    static Object constant(Lookup lookup, String name, Class<?> type, Object... arguments) throws Exception {
        bootstraps++;
        if (name.equals("failing")) throw new Exception("no constant");
        return type == long.class ? (Object) 42L : name.equals("nothing") ? null : List.of(arguments).toString();
    }

    static CallSite site(Lookup lookup, String name, MethodType type, int number) {
        bootstraps++;
        return name.equals("nothing") ? null : new ConstantCallSite(MethodHandles.constant(number == 0 ? int.class : Object.class, number));
    }

    static Handle bootstrap(String name, Class<?> result, Class<?>... last) {
        String descriptor = MethodType.methodType(result, Lookup.class, String.class).appendParameterTypes(last).descriptorString();
        return new Handle(H_INVOKESTATIC, "DefinedClasses", name, descriptor, false);
    }

    static byte[] generate(String name, Consumer<MethodVisitor> body) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V11, ACC_PUBLIC, name, null, "java/lang/Object", null);
        MethodVisitor method = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "get", "()Ljava/lang/Object;", null, null);
        body.accept(method);
        method.visitInsn(ARETURN);
        method.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    static Class<?> hidden(Consumer<MethodVisitor> body, ClassOption... options) throws Exception {
        return MethodHandles.lookup().defineHiddenClassWithClassData(generate("Made", body), "data", true, options).lookupClass();
    }

    static void runTwice(String label, Consumer<MethodVisitor> body, ClassOption... options) throws Exception {
        MethodHandle get = MethodHandles.lookup().findStatic(hidden(body, options), "get", MethodType.methodType(Object.class));
        bootstraps = 0;
        show(label, () -> get.invoke());
        show(" again", () -> get.invoke());
        System.out.println(" bootstraps: " + bootstraps);
    }

    static void dynamic() throws Exception {
        Handle constant = bootstrap("constant", Object.class, Class.class, Object[].class);
        Handle site = bootstrap("site", CallSite.class, MethodType.class, int.class);
        ConstantDynamic wide = new ConstantDynamic("wide", "J", constant);
        runTwice("constant", m -> m.visitLdcInsn(new ConstantDynamic("all", "Ljava/lang/String;", constant, 1, 2f, 3L, 4.0,
                "five", Type.getType("[I"), Type.getMethodType("(J)V"), site, wide)));
        for (String name : List.of("nothing", "failing", "mistyped"))
            runTwice(name, m -> m.visitLdcInsn(new ConstantDynamic(name, "Ljava/lang/Integer;", constant)));
        runTwice("class data", m -> m.visitLdcInsn(new ConstantDynamic("_", "Ljava/lang/String;", new Handle(H_INVOKESTATIC,
                "java/lang/invoke/MethodHandles", "classData", bootstrap("", Object.class, Class.class).getDesc(), false))));
        runTwice("site", m -> m.visitInvokeDynamicInsn("fine", "()Ljava/lang/Object;", site, 7));
        runTwice("null site", m -> m.visitInvokeDynamicInsn("nothing", "()Ljava/lang/Object;", site, 7));
        runTwice("mistyped site", m -> m.visitInvokeDynamicInsn("wrong", "()Ljava/lang/Object;", site, 0));
        runTwice("missing handle", m -> m.visitLdcInsn(new Handle(H_GETSTATIC, "DefinedClasses", "missing", "I", false)));
        runTwice("missing type", m -> m.visitLdcInsn(Type.getMethodType("(Lno/Such;)V")));
    }

    static void hiddenClasses() throws Exception {
        Consumer<MethodVisitor> readSecret = m -> m.visitFieldInsn(GETSTATIC, "DefinedClasses", "secret", "Ljava/lang/String;");
        runTwice("nestmate", readSecret, ClassOption.NESTMATE);
        runTwice("stranger", readSecret);
        runTwice("itself", m -> m.visitLdcInsn(Type.getObjectType("Made")));
        runTwice("array of itself by name", m -> m.visitLdcInsn(Type.getType("[LMade;")));
        show("array", () -> hidden(readSecret).arrayType().descriptorString());
        WeakReference<Class<?>> weak = new WeakReference<>(hidden(readSecret));
        WeakReference<Class<?>> strong = new WeakReference<>(hidden(readSecret, ClassOption.STRONG));
        System.gc();
        System.out.println("unloaded: " + weak.refersTo(null) + " " + strong.refersTo(null));
    }

    static class Loader extends ClassLoader {
        Loader() { super("own", null); }
        Class<?> define(String name, byte[] bytes) { return defineClass(name, bytes, 0, bytes.length); }
        Class<?> loaded(String name) { return findLoadedClass(name); }
    }

    static void loaders() {
        byte[] bytes = generate("p/Own", m -> m.visitLdcInsn(Type.getObjectType("p/Missing")));
        Loader loader = new Loader();
        show("before", () -> loader.loaded("p.Own"));
        show("wrong name", () -> loader.define("p.Other", bytes));
        show("defined", () -> loader.define(null, bytes));
        show("twice", () -> loader.define("p.Own", bytes));
        show("after", () -> Arrays.asList(loader.loaded("p.Own"), loader.loaded("java.lang.Object"), loader.loaded("[Lp.Own;")));
        show("missing", () -> loader.loaded("p.Own").getMethod("get").invoke(null));
        show("reserved package", () -> loader.define(null, generate("java/lang/Own", m -> m.visitInsn(ACONST_NULL))));
        show("by lookup", () -> MethodHandles.lookup().defineClass(generate("Beside", m -> m.visitLdcInsn("x"))) == Class.forName("Beside"));
    }

    static Object layerWithPackage(String name) {
        ModuleReference module = new ModuleReference(ModuleDescriptor.newModule("m").packages(Set.of(name)).build(), null) {
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        ModuleFinder finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String wanted) { return Optional.of(module).filter(m -> wanted.equals("m")); }
            public Set<ModuleReference> findAll() { return Set.of(module); }
        };
        Configuration configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("m"));
        return ModuleLayer.boot().defineModules(configuration, m -> new Loader());
    }

    public static void main(String[] args) throws Exception {
        dynamic();
        hiddenClasses();
        loaders();
        for (String name : List.of("java", "java.x", "javax")) show("module with " + name, () -> layerWithPackage(name));
    }
}
