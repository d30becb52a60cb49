import static support.Show.*;

import java.io.Serializable;
import java.lang.reflect.*;
import java.util.*;
import java.util.stream.Stream;

/** Everything that Class says of each kind of class. */
public class ClassQueries {
    protected static class Member<T extends Comparable<T> & Serializable> extends AbstractList<T> {
        public static final int CONSTANT = 1;
        transient volatile List<? super T[]> items;

        Member() {}
        private <X extends Exception> Member(T first, int... rest) throws X, java.io.IOException {}
        public synchronized T get(int index) { return null; }
        public strictfp int size() { return 0; }
        native void outside(long[][] values);
    }

    private interface Quiet {
        default void speak() {}
        static void shout() {}
        private void whisper() {}
    }

    enum Colour { RED { int rank() { return 1; } }, GREEN; int rank() { return 0; } }
    sealed interface Shape permits Circle, Square {}
    record Circle(double radius, List<String> tags) implements Shape {}
    static non-sealed class Square implements Shape {}
    @interface Marker {}
    class Inner { class Deeper {} }

    static final Object IN_INITIALISER = new Object() {};
    final Object inConstructor;

    ClassQueries() { inConstructor = new Cloneable() {}; }

    static <T> List<String> sorted(T[] members, java.util.function.Function<T, String> describe) {
        return Stream.of(members).map(describe).sorted().toList();
    }

    static void describe(Class<?> c) {
        show("names", () -> Arrays.asList(c.getName(), c.getSimpleName(), c.getCanonicalName(), c.getTypeName(),
                c.descriptorString(), c.getPackageName(), c.toGenericString(), c.getModule().getName()));
        show(" kind", () -> Arrays.asList(c.getModifiers(), c.isInterface(), c.isArray(), c.isPrimitive(), c.isEnum(),
                c.isRecord(), c.isSealed(), c.isHidden(), c.isSynthetic(), c.isAnnotation(), c.isAnonymousClass(),
                c.isLocalClass(), c.isMemberClass()));
        show(" supertypes", () -> new Object[] {c.getSuperclass(), c.getInterfaces(), c.getGenericSuperclass(),
                c.getGenericInterfaces(), c.getComponentType(), c.getPermittedSubclasses(), c.getSigners()});
        show(" nesting", () -> new Object[] {c.getDeclaringClass(), c.getEnclosingClass(), c.getEnclosingMethod(),
                c.getEnclosingConstructor(), c.getDeclaredClasses(), c.getNestHost(), c.getNestMembers().length});
        show(" fields", () -> Stream.of(c.getDeclaredFields()).map(Field::toGenericString).toList());
        show(" methods", () -> sorted(c.getDeclaredMethods(), m -> m.toGenericString() + m.getModifiers()));
        show(" constructors", () -> sorted(c.getDeclaredConstructors(), Constructor::toGenericString));
        show(" public", () -> List.of(c.getFields().length, c.getMethods().length, c.getConstructors().length));
        show(" parts", () -> new Object[] {c.getRecordComponents(), c.getEnumConstants(), c.getTypeParameters()});
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        Runnable lambda = () -> {};
        Class<?>[] classes = {int.class, void.class, int[].class, Quiet[][].class, Object.class, Object[].class,
            ClassQueries.class, Member.class, Quiet.class, Colour.class, Colour.RED.getClass(), Shape.class,
            Circle.class, Square.class, Marker.class, Inner.Deeper.class, Local.class, IN_INITIALISER.getClass(),
            new ClassQueries().inConstructor.getClass(), lambda.getClass(), Serializable.class, Cloneable[].class};
        for (Class<?> c : classes) describe(c);
        for (Class<?> to : classes) {
            StringBuilder row = new StringBuilder();
            for (Class<?> from : classes) row.append(to.isAssignableFrom(from) ? 'y' : '.');
            for (Object o : new Object[] {null, lambda, new int[0], new Quiet[0][], Colour.RED})
                row.append(to.isInstance(o) ? 'i' : '-');
            System.out.println(row);
        }
        for (Class<?> c : List.of(Class.class, String.class, ClassLoader.class, Module.class, Throwable.class))
            show("the VM's own fields are hidden", () -> sorted(c.getDeclaredFields(), Field::getName));
        for (String name : new String[] {"int", "[I", "[[Ljava.lang.String;", "[V", "[Lno.Such;", "java/lang/String",
                 "", "[", "Ljava.lang.String;", "[Ljava.lang.String", "no.Such", "classqueries", "ClassQueries$Inner",
                 "[".repeat(255) + "I", "[".repeat(256) + "I", lambda.getClass().getName()}) {
            show("forName", () -> Class.forName(name).getName().length());
            show("forName in the boot loader", () -> Class.forName(name, false, null).getName().length());
        }
        show("in a module", () -> Class.forName(Object.class.getModule(), "java.util.Timer"));
        show("not in a module", () -> Class.forName(Object.class.getModule(), "java.sql.Date"));
        show("null", () -> Object.class.isAssignableFrom(null));
        show("cast", () -> String.class.cast(1));
        show("names are interned", () -> Member.class.getName() == "ClassQueries$Member");
        show("loaders", () -> Stream.of(java.sql.Date.class, Local[].class).map(c -> c.getClassLoader().getName()).toList());
        show("code source", () -> Local.class.getProtectionDomain().getCodeSource().getLocation());
        show("package", () -> List.of(String.class.getPackage(), String.class.getPackage().isSealed()));
    }
}
