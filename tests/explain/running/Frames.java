// Direct buffers are dropped where no collection may run, after an overflow that the program gets past.
// flags: -Xms32m -XX:MaxDirectMemorySize=4m -XX:+DisableExplicitGC
// expect: cause:     4 MiB of direct memory is in dead buffers
// expect: suspect:   Frames.send(Frames.java:11)
// expect: region:    direct, 4 MiB used, limit 4 MiB
// expect: refused:   1 MiB
// expect: An earlier error: recursion
import java.nio.ByteBuffer;

public class Frames {
    static void send() { ByteBuffer.allocateDirect(1 << 20); }
    static void probe() { probe(); }

    public static void main(String[] args) {
        try {
            probe();
        } catch (StackOverflowError expected) {
            while (true) send();
        }
    }
}
