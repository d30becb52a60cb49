// Direct buffers are dropped, but no collection may run to free them.
// flags: -Xms32m -XX:MaxDirectMemorySize=8m -XX:+DisableExplicitGC
// expect: cause:     8 MiB of direct memory is in dead buffers
// expect: Remove -XX:+DisableExplicitGC
import java.nio.ByteBuffer;

public class Discarded {
    public static void main(String[] args) throws Exception {
        try {
            while (true) ByteBuffer.allocateDirect(1024 * 1024);
        } catch (OutOfMemoryError expected) {
            Dump.now();
        }
    }
}
