/** Threads that a library starts itself attach, call Java in every form, and detach. */
public class JniThreads {
    static long total;

    static native String runThreads(int count, int[] numbers);
    static native int nested();

    static synchronized double add(int whole, float part, Object label) {
        Thread self = Thread.currentThread();
        total += whole;
        System.out.println(label + " in " + self.getName() + " of " + self.getThreadGroup().getName() + ", daemon "
                           + self.isDaemon() + ", nested " + nested());
        return whole + part;
    }

    public static void main(String[] args) {
        System.loadLibrary("JniThreads");
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> System.out.println(thread.getName() + " left " + thrown));
        int[] numbers = {1, 2, 3};
        System.out.println(runThreads(3, numbers) + " " + total + " " + java.util.Arrays.toString(numbers));
    }
}
