/** Loader constraints on overriding and implementing. The two loaders each have their own T, and have loaded it. */
public class Constraints {
    static final String DISAGREE = """
            class T
            class T two
            class Two two
            method load ()V static : ldc class T | return
            """;
    static final String LOAD_BOTH = "run : ldc class T | invokestatic Two load ()V | ";

    static final String CASES = """
            == a superclass of another loader supplies the implementation
            class I interface
            method f (LT;)V abstract
            class A two
            method f (LT;)V : return
            class B extends A implements I
            LOAD new B | return
            == an abstract method implements nothing
            class I interface two
            method f (LT;)V abstract
            class B abstract implements I
            method f (LT;)V abstract
            method g ()V static : return
            LOAD invokestatic B g ()V | return
            == the superclass left an interface's method abstract
            class I interface two
            method f (LT;)V abstract
            class A abstract two implements I
            class B extends A
            method f (LT;)V : return
            LOAD new B | return
            == the same, and it is declared abstract again
            class I interface two
            method f (LT;)V abstract
            class A abstract two implements I
            class B abstract extends A
            method f (LT;)V abstract
            method g ()V static : return
            LOAD invokestatic B g ()V | return
            == the superclass inherited a default method
            class I interface two
            method f (LT;)V : return
            class A two implements I
            class B extends A
            method f (LT;)V : return
            LOAD new B | return
            == a default method replaces the superclass's default method
            class I interface two
            method f (LT;)V : return
            class A two implements I
            class J interface implements I
            method f (LT;)V : return
            class B extends A implements J
            LOAD new B | return
            == a default method fills the superclass's gap
            class I interface two
            method f (LT;)V abstract
            class A abstract two implements I
            class J interface implements I
            method f (LT;)V : return
            class B extends A implements J
            LOAD new B | return
            == a default method implements another loader's interface
            class I interface two
            method f (LT;)V abstract
            class J interface implements I
            method f (LT;)V : return
            class B implements J
            LOAD new B | return
            == another loader's default method implements an unrelated interface
            class I interface
            method f (LT;)V abstract
            class J interface two
            method f (LT;)V : return
            class B implements I,J
            LOAD new B | return
            == conflicting default methods of two loaders
            class I interface
            method f (LT;)V : return
            class J interface two
            method f (LT;)V : return
            class B implements I,J
            LOAD new B | return
            == an interface declares another loader's method again
            class I interface two
            method f (LT;)V abstract
            class J interface implements I
            method f (LT;)V abstract
            method g ()V static : return
            LOAD invokestatic J g ()V interface | return
            == an inherited default method is no override
            class I interface two
            method f (LT;)V : return
            class B implements I
            LOAD new B | return
            == a private or static method overrides nothing
            class A two
            method f (LT;)V : return
            method g (LT;)V : return
            class B extends A
            method f (LT;)V private : return
            method g (LT;)V static : return
            LOAD new B | return
            == an implementation that is not public
            class I interface two
            method f (LT;)V abstract
            class B implements I
            method f (LT;)V protected : return
            LOAD new B | return
            == a private method stands in front of the implementation
            class I interface
            method f (LT;)V abstract
            class A two
            method f (LT;)V : return
            class B extends A implements I
            method f (LT;)V private : return
            LOAD new B | return
            == a static method stands in front of the implementation
            class I interface
            method f (LT;)V abstract
            class A two
            method f (LT;)V : return
            class B extends A implements I
            method f (LT;)V static : return
            LOAD new B | return
            == the result is an array
            class A two
            method f ()[[LT; : aconst_null | areturn
            class B extends A
            method f ()[[LT; : aconst_null | areturn
            LOAD new B | return
            == a call through an interface
            class I interface two
            method f ([LT;)V abstract
            LOAD aconst_null | aconst_null | invokeinterface I f ([LT;)V | return
            == a call through a class of an interface's method
            class I interface two
            method f (LT;)V abstract
            class B abstract implements I
            LOAD aconst_null | aconst_null | invokevirtual B f (LT;)V | return
            == a call of an inherited method
            class A two
            method f (LT;)V : return
            class B extends A
            LOAD aconst_null | aconst_null | invokevirtual B f (LT;)V | return
            == a constructor
            class A two
            method <init> (LT;)V : aload 0 | invokespecial java/lang/Object <init> ()V | return
            LOAD new A | aconst_null | invokespecial A <init> (LT;)V | return
            == an inherited field of an interface
            class I interface two
            field x LT; static final
            class B implements I
            LOAD getstatic B x LT; | return
            == a handle on a method
            class A two
            method f (LT;)V static : return
            LOAD ldc handle INVOKESTATIC A f (LT;)V | return
            == a handle on a field
            class A two
            field x LT; static
            LOAD ldc handle GETSTATIC A x LT; | return
            """;

    public static void main(String[] args) throws Exception {
        Scenarios.run(CASES.replaceAll("(?m)^==.*\n", "$0" + DISAGREE).replace("LOAD ", LOAD_BOTH));
    }
}
