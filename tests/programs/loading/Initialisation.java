// stress: 1009
import java.util.concurrent.CountDownLatch;

/** Classes are initialised once, in order, by one thread at a time, and a failure is final (JVMS 5.5). */
public class Initialisation {
    static final String ORDER = """
            == superclasses first, then interfaces that have defaults
            class I interface
            method f ()V : return
            method <clinit> ()V static : say I | return
            class J interface implements I
            method <clinit> ()V static : say J | return
            class K interface implements J
            method g ()V private : return
            method <clinit> ()V static : say K | return
            class A
            method <clinit> ()V static : say A | return
            class B extends A implements K
            method <clinit> ()V static : say B | return
            run : new B | return
            == an interface does not initialise its own
            class I interface
            method f ()V : return
            method <clinit> ()V static : say I | return
            class J interface implements I
            field x I static final
            method <clinit> ()V static : say J | return
            run : getstatic J x I | return
            == only the class that declares the member
            class A
            field x I static
            method f ()V static : return
            method <clinit> ()V static : say A | return
            class B extends A
            method <clinit> ()V static : say B | return
            run : getstatic B x I | invokestatic B f ()V | return
            == what does not initialise
            class A
            method <clinit> ()V static : say A | return
            run : ldc class A | iconst_1 | anewarray A | instanceof A | ldc handle newinvokespecial A <init> ()V | return
            == a circle sees unfinished values
            class A
            field x I static
            method <clinit> ()V static : getstatic B x I | iconst_1 | iadd | putstatic A x I | return
            class B
            field x I static
            method <clinit> ()V static : getstatic A x I | iconst_5 | iadd | putstatic B x I | return
            run : getstatic A x I | showint | getstatic B x I | showint | return
            == an exception is wrapped
            class A
            method <clinit> ()V static : iconst_1 | iconst_0 | idiv | return
            run : new A | return
            == an error is not
            class A
            method <clinit> ()V static : make java/lang/AssertionError | athrow
            run : new A | return
            == a failed superclass fails its subclass
            class A
            method <clinit> ()V static : make java/lang/RuntimeException | athrow
            class B extends A
            run : new B | return
            == code that ran during a failed initialisation fails afterwards
            class A
            field x I static
            method <clinit> ()V static : invokestatic Main use ()V | make java/lang/RuntimeException | athrow
            class Main
            method use ()V static : getstatic A x I | showint | return
            run : invokestatic Main use ()V | return
            == a subclass finished inside its superclass's failed initialisation
            class A
            method <clinit> ()V static : new B | make java/lang/RuntimeException | athrow
            class B extends A
            method f ()V static : say usable | return
            run : try a b h | at a | new A | at b | return | at h | invokestatic B f ()V | return
            """;

    static CountDownLatch started, asking;
    static boolean fails;

    /** Holds the initialising thread until the other has had time to ask for the class. */
    static int initialiseSlowly() {
        started.countDown();
        try {
            asking.await();
            Thread.sleep(50);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        if (fails) throw new IllegalStateException("slow failure");
        return 42;
    }

    static class Slow {
        static int value = initialiseSlowly();
    }

    static class Doomed {
        static int value = initialiseSlowly();
    }

    static void race(Runnable use) throws InterruptedException {
        started = new CountDownLatch(1);
        asking = new CountDownLatch(1);
        Thread first = new Thread(use, "first");
        first.setUncaughtExceptionHandler((thread, failure) -> {});
        first.start();
        started.await();
        asking.countDown();
        Thread.currentThread().interrupt();
        try {
            use.run();
        } catch (NoClassDefFoundError e) {
            Scenarios.show(e);
        }
        boolean interrupted = Thread.interrupted();
        first.join();
        Scenarios.show("still interrupted: " + interrupted);
    }

    public static void main(String[] args) throws Exception {
        Scenarios.run(ORDER);
        System.out.println("a second thread waits for the first");
        race(() -> Scenarios.show(Slow.value));
        System.out.println("and learns of its failure");
        fails = true;
        race(() -> Scenarios.show(Doomed.value));
    }
}
