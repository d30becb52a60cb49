// stress: 2003
/** Classes, members, nests, sealed types and modules keep out whom they should. */
public class Access {
    public static void main(String[] args) throws Exception {
        Scenarios.run("""
            == a class of another package
            class p/A package
            run : say before | ldc class p/A | return
            == an array of one
            class p/A package
            run : iconst_1 | anewarray [Lp/A; | return
            == the same package name in another loader
            class A package two
            run : ldc class A | return
            == a hidden superclass
            class p/A package abstract
            class Main extends p/A
            == a hidden superinterface
            class p/I package interface
            class Main implements p/I
            == a private field
            class A
            field x I private static
            run : getstatic A x I | return
            == a private method
            class A
            method f (I[Ljava/lang/String;)V private static : return
            run : iconst_0 | aconst_null | invokestatic A f (I[Ljava/lang/String;)V | return
            == a private constructor
            class A
            method <init> ()V private : aload 0 | invokespecial java/lang/Object <init> ()V | return
            run : make A | return
            == a protected method from outside
            class p/A abstract
            method f ()V protected abstract
            run : aconst_null | invokevirtual p/A f ()V | return
            == a protected field through a sibling
            class p/A
            field x I protected
            field s I protected static
            class B extends p/A
            class Main extends p/A
            run : getstatic B s I | showint | make B | getfield B x I | return
            == a package method of another loader
            class A two
            method f ()V package static : return
            run : invokestatic A f ()V | return
            == nestmates
            class H members A,Main
            class A host H
            method f ()V private : say private | return
            class Main host H
            run : make A | invokevirtual A f ()V | return
            == a host that does not list its member
            class H members A
            class A host H
            field x I private static
            class Main host H
            run : getstatic A x I | return
            == a missing host
            class A host Gone
            field x I private static
            class Main host Gone
            run : getstatic A x I | return
            == a host in another package
            class p/H members Main
            method f ()V private static : return
            class Main host p/H
            run : invokestatic p/H f ()V | return
            == nests mean nothing before Java 11
            class H v54 members Main
            field x I private static
            class Main v54 host H
            run : getstatic H x I | return
            == a permitted subclass
            class A permits Main
            class Main extends A
            run : return
            == a subclass that is not permitted
            class A permits B
            class Main extends A
            == an implementation that is not permitted
            class I interface permits B
            class Main implements I
            == a subinterface that is not permitted
            class I interface permits B
            class Main interface implements I
            == a permitted subclass in another module
            class A permits Main two
            class Main extends A
            == a permitted subclass that is hidden in another package
            class p/A permits Main
            class Main package extends p/A
            == sealing means nothing before Java 17
            class A v60 permits B
            class Main extends A
            run : return
            == a package that is not exported
            run : invokestatic sun/nio/ch/IOUtil iovMax ()I | return
            == a superclass that is not exported
            class Main extends sun/net/www/MessageHeader
            == a superinterface that is not exported
            class Main implements sun/nio/ch/DirectBuffer
            == reflection's own superclass
            class Main extends jdk/internal/reflect/MagicAccessorImpl
            == a package that only the JDK may define
            class java/lang/Mine
            run : ldc class java/lang/Mine | return
            == a final field from another class
            class A
            field x I final
            run : make A | iconst_1 | putfield A x I | return
            == a static final field from another class
            class A
            field x I static final
            run : iconst_1 | putstatic A x I | return
            == a final field outside a constructor
            class Main
            field x I final
            run : make Main | iconst_1 | putfield Main x I | return
            == a static final field outside the initialiser
            class Main
            field x I static final
            run : iconst_1 | putstatic Main x I | return
            == which Java 8 allows
            class Main v52
            field x I static final
            field y I final
            run : iconst_1 | putstatic Main x I | getstatic Main x I | showint | make Main | iconst_1 | putfield Main y I | return
            """);
    }
}
