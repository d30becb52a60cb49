import java.util.ArrayList;
import java.util.List;

/** A small workload that no fault breaks. `main` is what Byteman's users write to try points with it. */
public class Ledger {
    static List<long[]> entries;
    static int countdown;

    public static void setup() {
        entries = new ArrayList<>(2000);
    }

    static long[] entry(int amount) {
        return new long[] {amount};
    }

    public static void run() {
        for (int i = 0; i < 2000; i++) entries.add(entry(i));
    }

    public static void verify() {
        for (int i = 0; i < entries.size(); i++)
            if (entries.get(i)[0] != i) throw new AssertionError("entry " + i);
    }

    public static boolean failsNow() {
        return --countdown == 0;
    }

    public static void main(String[] args) {
        long start = System.nanoTime();
        int first = Integer.parseInt(args[0]), last = Integer.parseInt(args[1]);
        for (int point = first; point <= last; point++) {
            setup();
            countdown = point;
            try {
                run();
                throw new AssertionError("no fault at " + point);
            } catch (OutOfMemoryError expected) {
                verify();
            }
        }
        System.out.println((System.nanoTime() - start) / 1e6 / (last - first + 1));
    }
}
