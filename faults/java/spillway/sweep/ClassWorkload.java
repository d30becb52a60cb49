package spillway.sweep;

import java.lang.reflect.Method;

/** A class with a static run(), and perhaps setup() and verify(). */
final class ClassWorkload extends Workload {
    private final Method setup, verify;

    ClassWorkload(Class<?> owner, Method run) {
        super(run);
        setup = findStatic(owner, "setup");
        verify = findStatic(owner, "verify");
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
