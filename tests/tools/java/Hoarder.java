import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Fills the heap or, given a file, dumps the heap into it. */
public class Hoarder {
    record Node(int number, Node next, byte[] payload) {}

    static Node chain;
    static double ratio = 2.5;

    static void hoard(StringBuilder local) {
        for (long[][] all = new long[1000][]; ; all[local.append('x').length()] = new long[300_000]) {}
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 1234; i++) chain = new Node(i, chain, new byte[] {(byte) i});
        if (args.length == 0) hoard(new StringBuilder());
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], true);
    }
}
