// stress: 2003
/** Valid bytecode that javac never writes runs as it does on HotSpot. */
public class UnusualCode {
    static final String LOOKUP_AND_NAME = "Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";

    public static void main(String[] args) throws Exception {
        Scenarios.run("""
            == a subroutine called from two places
            class Main v45.3
            run : ldc kept | astore 1 | jsr s | aload 1 | show | iconst_5 | istore 1 | jsr s | iload 1 | showint | return
              | at s | astore 0 | invokestatic java/lang/System gc ()V | say inside | ret 0
            == nested subroutines, one left by a jump
            class Main v49
            run : jsr a | say wrong | return | at a | astore 0 | jsr b | say back | goto out | at b | astore 300 | say inner
              | ret 300 | at out | say out | return
            == a subroutine as finally
            class Main v46
            run : try a b h | at a | aconst_null | arraylength | pop | at b | jsr f | return | at h | astore 0 | jsr f | aload 0
              | athrow | at f | astore 1 | say finally | ret 1
            == a subroutine over a stack that is not empty, in a loop
            class Main v50
            run : iconst_3 | istore 1 | at top | ldc below | jsr s | show | iinc 1 -1 | iload 1 | ifne top | return | at s
              | dup | astore 2 | astore 0 | invokestatic java/lang/System gc ()V | ret 2
            == a subroutine that never returns
            class Main v47
            run : jsr s | at s | pop | say done | return
            == an old initialiser need not be static
            class Main v48
            method <clinit> ()V native : say initialised | return
            run : return
            == an old initialiser with parameters is never run
            class Main v50
            method <clinit> (I)V static : say wrong | return
            run : return
            == leaving a monitor that is not held
            run : ldc x | monitorexit | return
            == returning with a monitor held
            class Main
            method f (Ljava/lang/Object;)V static : aload 0 | monitorenter | return
            run : try a b h | make Main | astore 0 | at a | aload 0 | invokestatic Main f (Ljava/lang/Object;)V | at b | return
              | at h | show | aload 0 | invokestatic java/lang/Thread holdsLock (Ljava/lang/Object;)Z | showint | return
            == throwing with a monitor held
            run : make Main | monitorenter | aconst_null | athrow
            == leaving the monitor of a synchronized method
            class Main
            method f ()V synchronized : aload 0 | monitorexit | return
            run : make Main | invokevirtual Main f ()V | return
            == leaving the caller's monitor
            class Main
            method f (Ljava/lang/Object;)V static : aload 0 | monitorexit | return
            run : make Main | dup | monitorenter | invokestatic Main f (Ljava/lang/Object;)V | return
            == monitors left in the order of entry
            run : ldc a | monitorenter | ldc b | monitorenter | ldc a | monitorexit | ldc b | monitorexit | return
            == the last of 65535 locals
            run : ldc far | astore 65534 | lconst_1 | lstore 65532 | invokestatic java/lang/System gc ()V | aload 65534 | show
              | lload 65532 | l2i | showint | return
            == a stack of 30000 slots
            run : repeat 30000 iconst_1 | repeat 29999 iadd | showint | return
            == the largest limits, unused
            class Main raw
            run : limits 40000 40000 | say fine | return
            == a call with more arguments than any method has
            run : repeat 300 iconst_0 | invokestatic Main f (MANY)V | return
            == the same through a handle
            run : aconst_null | repeat 300 iconst_0 | invokevirtual java/lang/invoke/MethodHandle invoke (MANY)V | return
            == values are narrowed when they are stored and returned
            class Main
            field z Z static
            field b B
            method z ()Z static : iconst_2 | ireturn
            method b ()B static : sipush 511 | ireturn
            method c ()C static : iconst_m1 | ireturn
            run : iconst_3 | putstatic Main z Z | getstatic Main z Z | showint | make Main | dup | sipush 384 | putfield Main b B
              | getfield Main b B | showint | invokestatic Main z ()Z | showint | invokestatic Main b ()B | showint
              | invokestatic Main c ()C | showint | iconst_1 | newarray 4 | dup | iconst_0 | iconst_2 | bastore | iconst_0
              | baload | showint | return
            == every shuffle of the stack
            run : ldc a | iconst_2 | swap | dup_x1 | show | showint | lconst_1 | dup2_x1 | pop2 | dup_x2 | show | lconst_0
              | dup2_x2 | ladd | ladd | l2i | showint | iconst_4 | dup2 | dup2_x2 | showint | show | showint | show | showint
              | show | return
            == an object is kept in a local before its constructor runs
            run : new Main | astore 0 | invokestatic java/lang/System gc ()V | aload 0 | invokespecial Main <init> ()V | aload 0
              | instanceof Main | showint | return
            == a handler that is also reached by falling into it
            run : try a h h | at a | make java/lang/Error | at h | show | return
            == a handler at the start of its method
            class Main v49 raw
            run : try a b h | goto a | at h | show | return | at a | iconst_1 | iconst_0 | idiv | at b | return
            == a local that is an int on one path and a reference on the other
            run : iconst_0 | ifeq a | ldc x | astore 0 | goto b | at a | sipush 4096 | istore 0 | at b
              | invokestatic java/lang/System gc ()V | return
            == dead code that old verifiers skip
            class Main v49 raw
            run : say alive | return | pop | pop | aload 3 | athrow
            == a negative inner dimension
            run : iconst_0 | iconst_m1 | multianewarray [[[I 2 | return
            == a dynamic constant is made once
            class Main
            method make (CONSTANT)Ljava/lang/Object; static : aload 1 | show | aload 2 | areturn
            run : ldc dynamic x Ljava/lang/Object; invokestatic Main make (CONSTANT)Ljava/lang/Object; | show | return
            == dynamic constants that are null, primitive and nested
            class Main
            method none (CONSTANT)Ljava/lang/Object; static : say none | aconst_null | areturn
            method one (CONSTANTLjava/lang/Object;)I static : aload 3 | show | iconst_1 | ireturn
            run : ldc dynamic x J invokestatic Main one (CONSTANTLjava/lang/Object;)I
              dynamic y Ljava/lang/String; invokestatic Main none (CONSTANT)Ljava/lang/Object; | l2i | showint | return
            == a dynamic constant whose bootstrap method throws
            class Main
            method make (CONSTANT)I static : say called | make java/lang/RuntimeException | athrow
            run : ldc dynamic x I invokestatic Main make (CONSTANT)I | return
            == one that throws an error
            class Main
            method make (CONSTANT)I static : say called | make java/lang/AssertionError | athrow
            run : ldc dynamic x I invokestatic Main make (CONSTANT)I | return
            == a dynamic constant of the wrong type
            class Main
            method make (CONSTANT)Ljava/lang/Object; static : ldc x | areturn
            run : ldc dynamic x Ljava/lang/Number; invokestatic Main make (CONSTANT)Ljava/lang/Object; | return
            == a dynamic constant of a missing type
            run : ldc dynamic x LGone; invokestatic Main run ()V | return
            == a missing bootstrap method
            run : invokedynamic f ()V invokestatic Main gone (SITE)Ljava/lang/Object; | return
            == a bootstrap method that gives no call site
            class Main
            method link (SITE)Ljava/lang/Object; static : say called | aconst_null | areturn
            run : invokedynamic f ()V invokestatic Main link (SITE)Ljava/lang/Object; | return
            == each call site is linked by itself
            class Main
            method f ()V static : say f | return
            method link (SITE)Ljava/lang/Object; static : say linked | new java/lang/invoke/ConstantCallSite | dup
              | ldc handle invokestatic Main f ()V
              | invokespecial java/lang/invoke/ConstantCallSite <init> (Ljava/lang/invoke/MethodHandle;)V | areturn
            run : repeat 2 invokedynamic f ()V invokestatic Main link (SITE)Ljava/lang/Object; | return
            == handles and types as constants
            class Main
            field x I
            run : ldc type (I[J)LMain; | show | ldc handle putfield Main x I | show | ldc handle newinvokespecial Main <init> ()V
              | show | ldc handle invokeinterface java/lang/Runnable run ()V | show | return
            == a type that names a missing class
            run : ldc type (LGone;)V | return
            == a type that names a hidden class
            class p/A package
            run : ldc type (Lp/A;)V | return
            == a handle of a private method
            class A
            method f ()V private static : return
            run : ldc handle invokestatic A f ()V | return
            == a handle of a missing field
            run : ldc handle getstatic Main x I | return
            == a handle of the wrong kind
            run : ldc handle invokevirtual Main run ()V | return
            """.replace("MANY", "I".repeat(300))
                .replace("CONSTANT", LOOKUP_AND_NAME + "Ljava/lang/Class;")
                .replace("SITE", LOOKUP_AND_NAME + "Ljava/lang/invoke/MethodType;"));
        for (int major = 45; major <= 61; major++)
            Scenarios.run("== version " + major + "\nclass Main v" + major + "\nrun : make Main | return");
    }
}
