// flags: -Xint
import java.lang.ref.WeakReference;

/** A frame keeps alive no more than HotSpot's interpreter does, or a program would run out of heap too early. */
public class DeadReferences {
    static WeakReference<Object> watched;

    static Object watch() {
        Object object = new Object();
        watched = new WeakReference<>(object);
        return object;
    }

    static void report(String what) {
        System.gc();
        System.out.println(what + ": " + (watched.get() == null ? "freed" : "kept"));
    }

    static void overwritten() {
        {
            Object object = watch();
        }
        int number = 0;
        report("a local that an int overwrote");
    }

    static void overwrittenByUpperHalf() {
        {
            int number = 0;
            Object object = watch();
        }
        long number = 0;
        report("a local that a long's second half overwrote");
    }

    static void dropArgument(String caller, Object argument) {
        argument = null;
        report("an argument from " + caller);
    }

    static void callFromLargeFrame() {
        long a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0;
        long k = 0, l = 0, m = 0, n = 0, o = 0, p = 0, q = 0, r = 0, s = 0, t = 0;
        dropArgument("a large frame", watch());
    }

    static int reportOperand() {
        report("an operand below a call");
        return 0;
    }

    public static void main(String[] args) {
        overwritten();
        overwrittenByUpperHalf();
        dropArgument("a small frame", watch());
        callFromLargeFrame();
        watch();
        report("a result that was dropped");
        java.util.Objects.equals(watch(), reportOperand());
    }
}
