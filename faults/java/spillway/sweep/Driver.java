package spillway.sweep;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The main class of a sweep: {@code Driver CLASS[#TEST] ARGUMENT...}. It is on the boot class path, so the agent does not
 * take it for the program. It is built for Java 8 and avoids lambdas, so it links nothing that the workload might.
 */
public final class Driver {
    private static final int SETTLING_MILLISECONDS = 10;

    private Driver() {}

    public static void main(String[] arguments) throws Throwable {
        rehearse();
        Agent.branch();
        try {
            for (Workload workload : find(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length)))
                exercise(workload);
        } catch (Throwable failure) {
            failure.printStackTrace();
            Agent.fail(describe(failure));
        }
        Agent.finish();
    }

    /** Loads now, once, what each of the forks would otherwise load for itself. */
    private static void rehearse() throws Throwable {
        try {
            Workload.invoke(Workload.findStatic(Driver.class, "stumble"), null);
        } catch (AssertionError expected) {
            describe(expected);
        }
    }

    private static void stumble() {
        throw new AssertionError(new IllegalStateException());
    }

    private static List<Workload> find(String name, String[] arguments) throws Throwable {
        int hash = name.indexOf('#');
        String className = hash < 0 ? name : name.substring(0, hash);
        enableAssertions(className);
        List<Workload> all = new ArrayList<>(), wanted = new ArrayList<>();
        try {
            addWorkloads(Workload.load(className), hash >= 0, arguments, all);
        } catch (ClassNotFoundException e) {
            Agent.reject("there is no class " + e.getMessage() + " on the class path");
        }
        for (Workload workload : all)
            if (hash < 0 || workload.method.getName().equals(name.substring(hash + 1))) wanted.add(workload);
        if (wanted.isEmpty())
            Agent.reject((hash < 0 ? name + " has no static run(), no JUnit test and no main method" : "there is no test " + name)
                + " (tests are seen only if JUnit is on the class path)");
        return wanted;
    }

    /** A verify() that consists of assert statements would otherwise check nothing. Nested classes follow the outermost. */
    private static void enableAssertions(String className) {
        int dollar = className.indexOf('$');
        ClassLoader.getSystemClassLoader().setClassAssertionStatus(dollar < 0 ? className : className.substring(0, dollar), true);
    }

    private static void addWorkloads(Class<?> owner, boolean testsOnly, String[] arguments, List<Workload> workloads)
            throws Throwable {
        Method run = testsOnly ? null : Workload.findStatic(owner, "run");
        if (run != null) {
            workloads.add(new ClassWorkload(owner, run));
            return;
        }
        JUnit5Workload.addTests(owner, workloads);
        if (workloads.isEmpty() && JUnit4Workload.claims(owner)) JUnit4Workload.addTests(owner, workloads);
        Method main = Workload.findStatic(owner, "main", String[].class);
        if (!workloads.isEmpty() || main == null || testsOnly) return;
        Class.forName(owner.getName(), true, owner.getClassLoader());
        workloads.add(new MainWorkload(main, arguments));
    }

    private static void exercise(Workload workload) throws Throwable {
        workload.setup();
        Agent.watch(workload.swept(), workload.mayExit());
        try {
            workload.run();
        } catch (Throwable thrown) {
            if (!Agent.faulted()) throw thrown;
            if (Agent.hasOtherThreads()) settle();
        }
        Agent.checkLocks();
        try {
            workload.verify();
        } catch (Throwable failure) {
            if (!Agent.faulted()) throw failure;
            Agent.conclude(describe(failure), 0);
        }
        Agent.conclude(null, workload.aborted);
    }

    /** The run was cut short before it could wait for its threads, so they get a moment to finish what they are doing. */
    private static void settle() throws InterruptedException {
        boolean interrupted = Thread.interrupted();
        Thread.sleep(SETTLING_MILLISECONDS);
        if (interrupted) Thread.currentThread().interrupt();
    }

    private static String describe(Throwable failure) {
        for (StackTraceElement frame : failure.getStackTrace())
            if (!frame.getClassName().startsWith("org.junit.") && !frame.getClassName().startsWith("spillway.sweep."))
                return failure + ", at " + frame;
        return failure.toString();
    }
}
