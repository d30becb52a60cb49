// Direct buffers are kept. Their slices take no memory of their own.
// flags: -XX:MaxDirectMemorySize=8m
// expect: cause:     8 MiB of direct memory is held by 32 live buffers
// expect: suspect:   Channels.open -> ArrayDeque -> DirectByteBuffer
// expect: limit unknown
import java.nio.ByteBuffer;
import java.util.*;

public class Channels {
    static final Deque<ByteBuffer> open = new ArrayDeque<>();

    public static void main(String[] args) throws Exception {
        try {
            while (true) open.add(ByteBuffer.allocateDirect(256 * 1024).slice());
        } catch (OutOfMemoryError expected) {
            Dump.now();
        }
    }
}
