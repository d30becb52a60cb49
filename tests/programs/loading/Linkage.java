// stress: 2003
/** Each LinkageError arises in its place, with HotSpot's message, and again on a second try. */
public class Linkage {
    public static void main(String[] args) throws Exception {
        Scenarios.run("""
            == a missing class
            run : say before | new Gone | return
            == a missing class that is never needed
            run : aconst_null | checkcast Gone | instanceof Gone | showint | return
            == a missing element class
            run : iconst_0 | anewarray Gone | return
            == a missing superclass
            class Main extends Gone
            == a missing interface and superclass
            class Main extends Gone implements Lost
            == a file with another name
            class B as A
            run : new A | return
            == a class that extends itself
            class Main extends Main
            == a circle of classes
            class A extends B
            class B extends A
            run : new A | return
            == a circle of interfaces
            class I interface implements J
            class J interface implements I
            class Main implements I
            == an interface as superclass
            class I interface
            class Main extends I
            == a class as interface
            class A
            class Main implements A
            == a final superclass
            class Main extends java/lang/String
            == a final method overridden
            class A
            method f ()V final : return
            class Main extends A
            method f ()V : return
            == a final method that cannot be seen
            class p/A
            method f ()V final package : return
            method g ()V final private : return
            method h ()V final static : return
            class Main extends p/A
            method f ()V : return
            method g ()V : return
            method h ()V : return
            run : return
            == a missing field
            run : getstatic Main x I | return
            == a missing method
            run : iconst_0 | invokestatic Main f (I)[J | return
            == a missing interface method
            run : aconst_null | invokeinterface java/lang/Runnable walk ()V | return
            == a constructor is not inherited
            class A
            method <init> (I)V : aload 0 | invokespecial java/lang/Object <init> ()V | return
            run : make A | return
            == Object's protected methods are not an interface's
            run : aconst_null | invokeinterface java/lang/Runnable clone ()Ljava/lang/Object; | return
            == Object's public methods are
            run : ldc x | invokeinterface java/lang/Comparable hashCode ()I | showint | ldc x
              | invokeinterface java/lang/Comparable getClass ()Ljava/lang/Class; | show | make Main
              | invokeinterface java/lang/Comparable hashCode ()I | return
            == an instance field as static
            class Main
            field x I
            run : getstatic Main x I | return
            == a static field of an instance
            class Main
            field x I static
            run : aconst_null | getfield Main x I | return
            == an instance method as static
            run : invokestatic Main hashCode ()I | return
            == a static method as virtual
            run : aconst_null | invokevirtual Main run ()V | return
            == a static method as special
            run : aconst_null | invokespecial Main run ()V | return
            == a static method of an interface's instance
            run : aconst_null | invokeinterface java/util/List of ()Ljava/util/List; | return
            == a class where an interface is expected
            run : aconst_null | invokeinterface Main hashCode ()I | return
            == an interface where a class is expected
            run : aconst_null | invokevirtual java/lang/Runnable run ()V | return
            == an interface's static method by a class's constant
            run : invokestatic java/util/List of ()Ljava/util/List; | return
            == a class's static method by an interface's constant
            run : invokestatic java/lang/System lineSeparator ()Ljava/lang/String; interface | return
            == an interface's static method is not inherited
            class I interface
            method f ()V static : return
            class Main implements I
            run : invokestatic Main f ()V | return
            == a receiver that lacks the interface
            run : make Main | invokeinterface java/lang/Runnable run ()V | return
            == a receiver that has only the declaring interface
            class I interface
            method f ()V : return
            class J interface implements I
            class Main implements I
            run : make Main | invokeinterface J f ()V | return
            == new of an abstract class
            class A abstract
            method <clinit> ()V static : say initialised | return
            run : new A | return
            == new of an interface
            run : new java/lang/Runnable | return
            == a native method with no code
            class Main
            method f (I)V static native
            run : iconst_0 | invokestatic Main f (I)V | return
            == an unimplemented abstract method
            class A abstract
            method f ()V abstract
            class B extends A
            run : make B | invokevirtual A f ()V | return
            == an unimplemented interface method
            class Main implements java/lang/Runnable
            run : make Main | invokeinterface java/lang/Runnable run ()V | return
            == the same, through the class
            class I interface
            method f ()V abstract
            class Main implements I
            run : make Main | invokevirtual Main f ()V | return
            == an unimplemented method beside a default one
            class I interface
            method f ()V abstract
            method g ()V : return
            class A implements I
            run : make A | invokeinterface I f ()V | return
            == the same, in a subclass and through the class
            class I interface
            method f ()V abstract
            method g ()V : return
            class A abstract implements I
            class B extends A
            run : make B | invokevirtual A f ()V | return
            == a method made abstract again
            class A
            method f ()V : return
            class B extends A abstract
            method f ()V abstract
            class C extends B
            run : make C | invokevirtual A f ()V | return
            == an implementation that is not public
            class I interface
            method f ()V abstract
            class Main implements I
            method f ()V protected : return
            run : make Main | invokeinterface I f ()V | return
            == private and static methods implement nothing
            class I interface
            method f ()V : say default f | return
            method g ()V : say default g | return
            class A implements I
            method f ()V private : say private | return
            method g ()V static : say static | return
            run : make A | dup | invokeinterface I f ()V | invokeinterface I g ()V | return
            == conflicting defaults
            class I interface
            method f ()V : return
            class J interface
            method f ()V : return
            class Main implements I,J
            run : make Main | invokevirtual Main f ()V | return
            == conflicting defaults through an interface
            class I interface
            method f ()V : return
            class J interface
            method f ()V : return
            class Main implements I,J
            run : make Main | invokeinterface J f ()V | return
            == conflicting defaults through super
            class I interface
            method f ()V : return
            class J interface
            method f ()V : return
            class A implements I,J
            class Main extends A
            run : make Main | invokespecial A f ()V | return
            == the most specific default
            class I interface
            method f ()V : say I | return
            class J interface implements I
            method f ()V : say J | return
            class K interface
            method f ()V abstract
            class A implements I
            class B extends A implements K,J
            run : make A | invokevirtual A f ()V | make B | dup | invokevirtual A f ()V | invokeinterface K f ()V | return
            == a default made abstract again
            class I interface
            method f ()V : return
            class J interface implements I
            method f ()V abstract
            class Main implements J
            run : make Main | invokeinterface I f ()V | return
            == package methods are overridden only from their package, or through one that is
            class p/A
            method f ()V package : say A | return
            method call (Lp/A;)V static : aload 0 | invokevirtual p/A f ()V | return
            class q/B extends p/A
            method f ()V : say B | return
            class p/C extends q/B
            method f ()V : say C | return
            class r/D extends p/C
            method f ()V : say D | return
            run : make q/B | invokestatic p/A call (Lp/A;)V | make p/C | dup | invokestatic p/A call (Lp/A;)V
              | invokevirtual q/B f ()V | make r/D | invokestatic p/A call (Lp/A;)V | return
            == a special call starts at the direct superclass
            class A
            method f ()V : say A | return
            class B extends A
            method f ()V : say B | return
            class Main extends B
            method f ()V : say Main | return
            run : make Main | dup | invokespecial A f ()V | invokespecial Main f ()V | return
            == a special call of an abstract method
            class A abstract
            method f ()V abstract
            class Main extends A
            run : make Main | invokespecial A f ()V | return
            == a special call of an abstract interface method
            class I interface
            method f ()V abstract
            class Main implements I
            run : make Main | invokespecial I f ()V interface | return
            == a special call in an interface checks its receiver
            class Main interface
            method f ()V private : return
            run : ldc x | invokespecial Main f ()V interface | return
            == so does a private interface call
            class Main interface
            method f ()V private : return
            run : ldc x | invokeinterface Main f ()V | return
            == a later receiver of a special call
            class I interface
            method f ()V private : say private | return
            method special (LI;)V static : aload 0 | invokespecial I f ()V interface | return
            class Main implements I
            run : make Main | invokestatic I special (LI;)V interface | ldc x | invokestatic I special (LI;)V interface | return
            == a later receiver of a private interface call
            class I interface
            method f ()V private : say private | return
            method call (LI;)V static : aload 0 | invokeinterface I f ()V | return
            class Main implements I
            run : make Main | invokestatic I call (LI;)V interface | ldc x | invokestatic I call (LI;)V interface | return
            == fields are sought in interfaces before superclasses
            class I interface
            field x I static final
            method <clinit> ()V static : iconst_1 | putstatic I x I | return
            class A
            field x I static
            class Main extends A implements I
            run : getstatic Main x I | showint | return
            == loaders disagree on a parameter
            class T
            class T two
            class A two
            method f (LT;)V static : return
            method load ()V static : ldc class T | return
            run : ldc class T | invokestatic A load ()V | aconst_null | invokestatic A f (LT;)V | return
            == loaders disagree on a field
            class T
            class T two
            class A two
            field x [LT; static
            method <clinit> ()V static : ldc class T | return
            run : ldc class T | new A | getstatic A x [LT; | return
            == loaders come to disagree later
            class T
            class T two
            class A two
            method f (LT;)V static : ldc class T | return
            run : ldc class T | aconst_null | invokestatic A f (LT;)V | return
            == loaders disagree on an override
            class T
            class T two
            class A two
            method f (LT;)V : return
            method <clinit> ()V static : ldc class T | return
            class B extends A
            method f (LT;)V : return
            run : ldc class T | new A | new B | return
            == loaders disagree on an implementation
            class T
            class T two
            class I interface two
            method f (LT;)V abstract
            method load ()V static : ldc class T | return
            class B implements I
            method f (LT;)V : return
            run : ldc class T | invokestatic I load ()V interface | new B | return
            == a class that is too new
            class Main v62
            == a class that is too old
            class Main v44
            == a minor version
            class Main v56.1
            == a preview class
            class Main v61.65535
            == an older preview class
            class Main v60.65535
            == a module descriptor
            class Main module
            """);
    }
}
