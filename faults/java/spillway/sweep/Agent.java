package spillway.sweep;

import java.lang.reflect.Method;

/** The agent's side of a sweep, in faults/sweep/sweep.c. */
final class Agent {
    private Agent() {}

    /** Returns once in each process that is to run the workloads. */
    static native void branch();

    /** The next workload's points are the requests made while this method runs. */
    static native void watch(Method method, boolean mayExit);

    static native boolean faulted();

    static native boolean hasOtherThreads();

    static native void checkLocks();

    /** Takes why verify failed, or null, and how many tests it aborted. After a fault it ends the process. */
    static native void conclude(String failure, long aborted);

    /** A workload failed with no fault. This and the next two end the process. */
    static native void fail(String why);

    /** The class named is missing, or is no workload. */
    static native void reject(String why);

    static native void finish();
}
