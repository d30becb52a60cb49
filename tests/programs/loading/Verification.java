// stress: 2003
/** Bad bytecode is refused with HotSpot's error, and verification loads the same classes as HotSpot's. */
public class Verification {
    public static void main(String[] args) throws Exception {
        Scenarios.run("""
            == an empty stack
            class Main raw
            run : pop | return
            == a full stack
            class Main raw
            run : limits 1 0 | lconst_0 | return
            == the wrong operand
            class Main raw
            run : fconst_0 | iconst_0 | iadd | return
            == half of a long
            class Main raw
            run : lconst_0 | dup | return
            == a long split by dup2_x1
            class Main raw
            run : limits 8 0 | lconst_0 | iconst_0 | dup2_x1 | return
            == an unset local
            class Main raw
            run : aload 1 | return
            == a local past the limit
            class Main raw
            run : iconst_0 | istore 300 | return
            == a read past the limit
            class Main raw
            run : iload 9 | return
            == a long whose second half was overwritten
            class Main raw
            run : lconst_0 | lstore 0 | iconst_0 | istore 1 | lload 0 | return
            == a long in the last local
            class Main raw
            run : lconst_0 | lstore 3 | return
            == falling off the end
            class Main raw
            run : nop
            == a branch with no map
            class Main raw
            run : iconst_0 | ifeq a | at a | return
            == dead code with no map
            class Main raw
            run : return | nop | return
            == a map with other locals
            class Main raw
            run : iconst_0 | istore 0 | goto a | at a | frame float - | return
            == a map with another stack
            class Main raw
            run : iconst_0 | at a | frame - - | return
            == a map with too many locals
            class Main raw
            run : nop | frame int,int,int,long - | return
            == a map that names no new
            class Main raw
            run : at a | nop | frame - @a | return
            == a handler that does not match
            class Main raw
            run : try a b h | at a | nop | at b | return | at h | frame int java/lang/Throwable | return
            == a handler for a string
            class Main raw
            run : try a b h java/lang/String | at a | nop | at b | return | at h | frame - java/lang/String | return
            == a handler for a missing class
            run : try a b h Gone | at a | nop | at b | return | at h | return
            == returning a value from void
            class Main raw
            run : iconst_0 | ireturn
            == returning nothing
            class Main raw
            method f ()I static : return
            == returning the wrong class
            class Main
            method f ()Ljava/lang/Number; static : ldc x | areturn
            == throwing a string
            run : ldc x | athrow
            == the wrong kind of array
            run : iconst_1 | newarray 10 | iconst_0 | baload | return
            == a reference from an int array
            class Main raw
            run : iconst_1 | newarray 10 | iconst_0 | aaload | return
            == a long into an int array
            run : iconst_1 | newarray 10 | iconst_0 | lconst_0 | lastore | return
            == the length of a string
            run : ldc x | arraylength | return
            == a bad array type
            class Main raw
            run : iconst_1 | newarray 3 | return
            == too many dimensions asked for
            class Main raw
            run : iconst_1 | iconst_1 | multianewarray [I 2 | return
            == new of an array
            class Main raw
            run : new [I | return
            == an object used before its constructor
            run : new Main | invokevirtual Main hashCode ()I | return
            == a constructor called twice
            run : make Main | invokespecial Main <init> ()V | return
            == the constructor of another class
            run : new Main | invokespecial java/lang/Object <init> ()V | return
            == a constructor that calls none
            class Main
            method <init> ()V : return
            == a constructor that calls a stranger's
            class Main
            method <init> ()V : aload 0 | invokespecial java/lang/String <init> ()V | return
            == a constructor that catches its super call
            class Main raw
            method <init> ()V : try a b h | at a | aload 0 | invokespecial java/lang/Object <init> ()V | at b | return
              | at h | frame top java/lang/Throwable | return
            == a field set before super
            class Main
            field x I
            method <init> ()V : aload 0 | iconst_3 | putfield Main x I | aload 0 | invokespecial java/lang/Object <init> ()V
              | return
            run : make Main | getfield Main x I | showint | return
            == an inherited field set before super
            class A
            field x I
            class Main extends A
            method <init> ()V : aload 0 | iconst_3 | putfield Main x I | aload 0 | invokespecial A <init> ()V | return
            == a virtual call of a constructor
            run : aconst_null | invokevirtual Main <init> ()V | return
            == a special call on a stranger
            class A
            run : aconst_null | invokespecial A f ()V | return
            == a special call on an indirect interface
            class I interface
            class J interface implements I
            class Main implements J
            run : aconst_null | invokespecial I f ()V interface | return
            == an interface's static method before Java 8
            class Main v51
            run : invokestatic java/util/List of ()Ljava/util/List; interface | return
            == a protected field of another package
            class p/A
            field x I protected
            class Main extends p/A
            run : make p/A | getfield p/A x I | return
            == a protected method of another package
            run : ldc x | invokevirtual java/lang/Object clone ()Ljava/lang/Object; | return
            == a protected constructor of another package
            class p/A
            method <init> ()V protected : aload 0 | invokespecial java/lang/Object <init> ()V | return
            class Main extends p/A
            run : make p/A | return
            == an array's clone through Object
            run : iconst_2 | newarray 10 | invokevirtual java/lang/Object clone ()Ljava/lang/Object; | checkcast [I
              | arraylength | showint | return
            == a subroutine in a new class
            class Main raw
            run : jsr s | return | at s | astore 0 | ret 0
            == only the target is loaded if it is an interface
            class I interface
            class Main
            method f (LGone;)LI; static : aload 0 | areturn
            run : return
            == both are loaded if the target is a class
            class A
            class B extends A
            class Main
            method f ([[LB;)[[LA; static : aload 0 | areturn
            run : return
            == nothing is loaded for the same name, Object or null
            class Main
            method f (LGone;)LGone; static : aload 0 | show | aconst_null | areturn
            method <clinit> ()V static : say linked | return
            == an array is no Runnable
            class Main
            method f ([I)Ljava/io/Serializable; static : aload 0 | areturn
            method g ([I)Ljava/lang/Runnable; static : aload 0 | areturn
            == a byte array is no boolean array
            class Main
            method f ([B)[Z static : aload 0 | areturn
            == a class is verified when it is first used, not when it is loaded
            class A raw
            method f ()V static : pop | return
            run : ldc class A | show | invokestatic A f ()V | return
            == a bad superinterface stops its class
            class I interface raw
            method f ()V : pop | return
            class A implements I
            run : make A | return
            == version 50 needs no maps
            class Main v50
            run : iconst_0 | ifeq a | at a | say fine | return
            == version 50 is still checked
            class Main v50 raw
            run : iconst_0 | athrow
            == version 49 is checked by inference
            class Main v49 raw
            run : iconst_0 | ifeq a | iconst_0 | at a | return
            == a protected method in an old class
            class Main v48
            run : ldc x | invokevirtual java/lang/Object clone ()Ljava/lang/Object; | return
            == a recursive subroutine
            class Main v49 raw
            run : jsr s | return | at s | astore 0 | jsr s | ret 0
            == inference loads classes to merge them
            class A
            class B extends A
            class C extends A
            class Main v49
            run : iconst_0 | ifeq a | make B | goto b | at a | make C | at b | invokevirtual A hashCode ()I | return
            """);
    }
}
