import static support.Show.*;

import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;
import jdk.internal.access.SharedSecrets;
import jdk.internal.reflect.ConstantPool;

/** Annotations in every place, parameters, and the constant pool through which they are read. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Everything {
        byte b() default -1;
        char c() default 'é';
        long j() default Long.MIN_VALUE;
        float f() default 1.5f;
        double d() default Double.NaN;
        String s() default "\0 \ud83d\ude00";
        Class<?>[] types() default {void.class, int[].class};
        Thread.State state() default Thread.State.NEW;
        Tag tag() default @Tag(7);
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Tags.class)
    @interface Tag { int value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tags { Tag[] value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
    @interface Use { int value(); }

    @interface Invisible {}

    @Everything(j = 1L << 40) @Tag(1) @Tag(2) @Invisible
    static class Parent<@Use(1) T extends @Use(2) Number> implements @Use(3) Cloneable {
        @Tag(3) Map<@Use(4) String, ? extends @Use(5) T> @Use(6) [] field;
        @Tag(4) Parent(@Tag(5) final int first, String second) {}
        @Deprecated(since = "1") @Use(7) T method(@Use(8) Parent<T> this, @Tag(6) @Use(9) List<T>... lists) throws @Use(10) Error {
            return null;
        }
    }

    static class Child extends Parent<Long> { Child() { super(0, ""); } }
    class Inner { Inner(@Tag(8) String text) {} }
    record Pair<A>(@Tag(9) @Use(11) A first, List<@Use(12) A> rest) {}

    static void describe(Executable e) {
        show(e.getName(), () -> new Object[] {e.getAnnotations(), e.getParameterAnnotations(), e.getParameters(),
                e.getAnnotatedReturnType(), e.getAnnotatedReceiverType(), e.getAnnotatedParameterTypes(),
                e.getAnnotatedExceptionTypes()});
    }

    static void constantPool() {
        ConstantPool pool = SharedSecrets.getJavaLangAccess().getConstantPool(Pair.class);
        for (int i = 0; i <= pool.getSize(); i++) {
            int index = i;
            show("constant " + index, () -> switch (pool.getTagAt(index)) {
                case UTF8 -> pool.getUTF8At(index);
                case STRING -> pool.getStringAt(index);
                case CLASS -> pool.getClassAt(index);
                case FIELDREF -> new Object[] {pool.getFieldAt(index), pool.getMemberRefInfoAt(index)};
                case METHODREF -> List.of(pool.getMethodAt(index), pool.getClassRefIndexAt(index));
                case NAMEANDTYPE -> pool.getNameAndTypeRefInfoAt(index);
                case INVOKEDYNAMIC -> pool.getNameAndTypeRefIndexAt(index);
                default -> pool.getIntAt(index);
            });
        }
    }

    public static void main(String[] args) throws Exception {
        Everything inherited = Child.class.getAnnotation(Everything.class);
        for (String name : List.of("b", "c", "j", "f", "d", "s", "types", "state", "tag")) {
            Method element = Everything.class.getMethod(name);
            show(name, () -> new Object[] {element.invoke(inherited), element.getDefaultValue()});
        }
        show("repeated", () -> Parent.class.getAnnotationsByType(Tag.class));
        show("counts", () -> List.of(Parent.class.getAnnotations().length, Child.class.getDeclaredAnnotations().length));
        TypeVariable<?> variable = Parent.class.getTypeParameters()[0];
        show("class", () -> new Object[] {variable.getAnnotations(), variable.getAnnotatedBounds(),
                Parent.class.getAnnotatedInterfaces(), Child.class.getGenericSuperclass()});
        Field field = Parent.class.getDeclaredField("field");
        show("field", () -> new Object[] {field.getAnnotations(), field.getAnnotatedType(), field.getGenericType()});
        describe(Parent.class.getDeclaredConstructors()[0]);
        describe(Parent.class.getDeclaredMethods()[0]);
        describe(Inner.class.getDeclaredConstructors()[0]);
        describe(Pair.class.getDeclaredConstructors()[0]);
        describe(String.class.getMethod("indexOf", int.class, int.class));
        describe(Thread.class.getMethod("stop"));
        for (RecordComponent c : Pair.class.getRecordComponents())
            show(c.getName(), () -> new Object[] {c.getAnnotations(), c.getAnnotatedType(), c.getGenericSignature(), c.getAccessor()});
        constantPool();
    }
}
