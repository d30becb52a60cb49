package spillway.sweep;

import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One JUnit 5 test method, run by JUnit's launcher. */
final class JUnit5Workload extends TestWorkload {
    private static final String LAUNCHER = "org.junit.platform.launcher.";
    private static Object launcher;

    private final Class<?> owner;
    private final boolean sweepsDynamicTests;

    private JUnit5Workload(Method method, Class<?> owner, boolean sweepsDynamicTests) throws ClassNotFoundException {
        super(method);
        load(LAUNCHER + "Launcher");
        this.owner = owner;
        this.sweepsDynamicTests = sweepsDynamicTests;
    }

    /** Tests, parameterised tests and factories all carry this annotation at some remove. */
    private static boolean isMarked(Annotation[] annotations, String mark, Set<Class<?>> seen) {
        for (Annotation annotation : annotations) {
            Class<?> type = annotation.annotationType();
            if (type.getName().equals(mark) || seen.add(type) && isMarked(type.getAnnotations(), mark, seen)) return true;
        }
        return false;
    }

    static void addTests(Class<?> owner, List<Workload> tests) throws ClassNotFoundException {
        List<Method> methods = new ArrayList<>();
        for (Class<?> each = owner; each != null; each = each.getSuperclass())
            Collections.addAll(methods, each.getDeclaredMethods());
        Collections.addAll(methods, owner.getMethods()); // for the default methods of interfaces
        Set<String> signatures = new HashSet<>();
        for (Method method : methods) {
            if (method.isBridge() || !signatures.add(method.getName() + Arrays.toString(method.getParameterTypes()))) continue;
            if (isMarked(method.getAnnotations(), "org.junit.platform.commons.annotation.Testable", new HashSet<>()))
                tests.add(new JUnit5Workload(method, owner, false));
            if (isMarked(method.getAnnotations(), "org.junit.jupiter.api.TestFactory", new HashSet<>()))
                tests.add(new JUnit5Workload(method, owner, true));
        }
        for (Class<?> inner : owner.getDeclaredClasses())
            if (isMarked(inner.getAnnotations(), "org.junit.jupiter.api.Nested", new HashSet<>())) addTests(inner, tests);
    }

    /** A factory's tests run after it has returned, each under this method of JUnit's. */
    @Override
    Method swept() throws ReflectiveOperationException {
        if (!sweepsDynamicTests) return method;
        return load("org.junit.jupiter.engine.descriptor.DynamicTestTestDescriptor").getDeclaredMethod("execute",
            load("org.junit.jupiter.engine.execution.JupiterEngineExecutionContext"),
            load("org.junit.platform.engine.support.hierarchical.Node$DynamicTestExecutor"));
    }

    private Object request() throws Throwable {
        Class<?> builders = load(LAUNCHER + "core.LauncherDiscoveryRequestBuilder");
        Object selector = call(load("org.junit.platform.engine.discovery.DiscoverySelectors"), null, "selectMethod", owner, method);
        Object builder = call(builders, call(builders, null, "request"), "selectors", Collections.singletonList(selector));
        return call(builders, builder, "build");
    }

    @Override
    void run() throws Throwable {
        if (launcher == null) launcher = call(load(LAUNCHER + "core.LauncherFactory"), null, "create");
        Class<?> summarising = load(LAUNCHER + "listeners.SummaryGeneratingListener");
        Object[] listeners = (Object[]) Array.newInstance(load(LAUNCHER + "TestExecutionListener"), 1);
        listeners[0] = summarising.getConstructor().newInstance();
        call(load(LAUNCHER + "Launcher"), launcher, "execute", request(), listeners);
        Object summary = call(summarising, listeners[0], "getSummary");
        Class<?> summaries = load(LAUNCHER + "listeners.TestExecutionSummary");
        aborted = (Long) call(summaries, summary, "getTestsAbortedCount") + (Long) call(summaries, summary, "getContainersAbortedCount");
        for (Object failure : (List<?>) call(summaries, summary, "getFailures"))
            throw (Throwable) call(load(LAUNCHER + "listeners.TestExecutionSummary$Failure"), failure, "getException");
    }
}
