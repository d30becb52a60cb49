package spillway.sweep;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** One test of a framework. After a fault it must pass when it is run again, unless its class has a public
 * static verify(). */
abstract class TestWorkload extends Workload {
    private static final int KINDS_OF_LOOSE_END = 3; // a verification, a stubbing, and argument matchers

    TestWorkload(Method method) {
        super(method);
    }

    @Override
    void verify() throws Throwable {
        aborted = 0;
        if (Agent.faulted()) abandonMocking();
        Method verify = findStatic(method.getDeclaringClass(), "verify");
        if (verify == null || !Modifier.isPublic(verify.getModifiers())) run();
        else invoke(verify, null);
    }

    /** A fault between when() and thenReturn(), or after verify(), leaves Mockito waiting for the rest, and it would
     * blame the next run. It forgets one such loose end each time that it complains of one. */
    private static void abandonMocking() {
        for (int i = 0; i < KINDS_OF_LOOSE_END; i++) {
            try {
                call(load("org.mockito.Mockito"), null, "validateMockitoUsage");
                return;
            } catch (ClassNotFoundException noMockito) {
                return;
            } catch (Throwable complaint) {
                continue;
            }
        }
    }
}
