package spillway.sweep;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;

/** One JUnit 4 or 3 test, run by JUnit itself. */
final class JUnit4Workload extends TestWorkload {
    private final Class<?> suite;
    private final Object description;

    private JUnit4Workload(Method method, Class<?> suite, Object description) {
        super(method);
        this.suite = suite;
        this.description = description;
    }

    static boolean claims(Class<?> owner) {
        for (Class<?> each = owner; each != null; each = each.getSuperclass())
            if (each.getName().equals("junit.framework.TestCase")) return true;
        for (Method method : owner.getMethods())
            if (has(method.getAnnotations(), "org.junit.Test")) return true;
        return has(owner.getAnnotations(), "org.junit.runner.RunWith");
    }

    private static boolean has(Annotation[] annotations, String name) {
        for (Annotation annotation : annotations)
            if (annotation.annotationType().getName().equals(name)) return true;
        return false;
    }

    static void addTests(Class<?> suite, List<Workload> tests) throws Throwable {
        Object runner = call(load("org.junit.runner.Request"), request(suite), "getRunner");
        addLeaves(suite, call(load("org.junit.runner.Runner"), runner, "getDescription"), tests);
    }

    private static void addLeaves(Class<?> suite, Object description, List<Workload> tests) throws Throwable {
        Class<?> type = description.getClass();
        for (Object child : (List<?>) call(type, description, "getChildren")) addLeaves(suite, child, tests);
        String name = (String) call(type, description, "getMethodName");
        if (name == null) return;
        if (name.equals("initializationError")) runAndThrow(request(suite));
        String methodName = name.replaceFirst("(?s)[\\[(].*", ""); // a parameterised test is "name[0]"
        for (Method method : load((String) call(type, description, "getClassName")).getMethods()) {
            if (!method.getName().equals(methodName)) continue;
            tests.add(new JUnit4Workload(method, suite, description));
            return;
        }
    }

    private static Object request(Class<?> suite) throws Throwable {
        return call(load("org.junit.runner.Request"), null, "aClass", suite);
    }

    private static Object runAndThrow(Object request) throws Throwable {
        Class<?> core = load("org.junit.runner.JUnitCore");
        Object result = call(core, core.getConstructor().newInstance(), "run", request);
        for (Object failure : (List<?>) call(result.getClass(), result, "getFailures"))
            throw (Throwable) call(failure.getClass(), failure, "getException");
        return result;
    }

    @Override
    void run() throws Throwable {
        Object result = runAndThrow(call(load("org.junit.runner.Request"), request(suite), "filterWith", description));
        try {
            aborted = (Integer) call(result.getClass(), result, "getAssumptionFailureCount");
        } catch (NoSuchMethodException beforeVersion413) {
            aborted = 0;
        }
    }
}
