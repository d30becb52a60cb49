package spillway.sweep;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** One test of a framework. After a fault it must pass when it is run again, unless its class has a public
 * static verify(). */
abstract class TestWorkload extends Workload {
    TestWorkload(Method method) {
        super(method);
    }

    @Override
    void verify() throws Throwable {
        aborted = 0;
        Method verify = findStatic(method.getDeclaringClass(), "verify");
        if (verify == null || !Modifier.isPublic(verify.getModifiers())) run();
        else invoke(verify, null);
    }
}
