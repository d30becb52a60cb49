/** A library's own mutexes, conditions, keys and sleeps treat Java threads as threads. */
public class NativeWaits {
    static native int addUnderMutex(int times);
    static native int awaitValue();
    static native void publishValue(int value, boolean fromOwnThread);
    static native boolean timesOut();
    static native int keepAcrossSleep(int value);

    static void inThreads(int count, java.util.function.IntConsumer action) throws Exception {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int index = i;
            (threads[i] = new Thread(() -> action.accept(index))).start();
        }
        for (Thread thread : threads) thread.join();
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("NativeWaits");
        inThreads(4, i -> addUnderMutex(20));
        System.out.println(addUnderMutex(0));
        for (boolean fromOwnThread : new boolean[] {false, true}) {
            inThreads(2, i -> {
                if (i == 0) System.out.println(awaitValue());
                else publishValue(fromOwnThread ? 6 : 5, fromOwnThread);
            });
        }
        System.out.println(timesOut());
        int[] kept = new int[4];
        inThreads(4, i -> kept[i] = keepAcrossSleep(i + 1));
        System.out.println(java.util.Arrays.toString(kept));
    }
}
