package spillway.sweep;

import java.lang.reflect.Method;

/** A class with a static run(), and perhaps setup() and verify(). */
final class ClassWorkload extends Workload {
    private final Method setup, verify;

    ClassWorkload(Class<?> owner, Method run) {
        super(run);
        setup = findStep(owner, "setup");
        verify = findStep(owner, "verify");
    }

    /** One that lacks its `static` must not be passed over, or the sweep would check nothing. */
    private static Method findStep(Class<?> owner, String name) {
        Method step = findStatic(owner, name);
        for (Method method : owner.getDeclaredMethods())
            if (step == null && method.getName().equals(name) && method.getParameterCount() == 0)
                Agent.reject(owner.getName() + "." + name + "() must be static");
        return step;
    }

    @Override
    void setup() throws Throwable {
        if (setup != null) invoke(setup, null);
    }

    @Override
    void run() throws Throwable {
        invoke(method, null);
    }

    @Override
    void verify() throws Throwable {
        if (verify != null && Boolean.FALSE.equals(invoke(verify, null))) throw new AssertionError("verify() returned false");
    }
}
