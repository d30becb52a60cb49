import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;

/** Writes a dump where HotSpot would not write one itself, with dead objects left in. */
class Dump {
    static void now() throws IOException {
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap("dump.hprof", false);
    }
}
