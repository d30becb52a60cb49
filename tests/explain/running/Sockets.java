// Each connection keeps a direct buffer.
// flags: -XX:MaxDirectMemorySize=4m
// expect: cause:     4 MiB of direct memory is held by 64 live buffers
// expect: suspect:   Sockets.open -> ArrayList -> Sockets$Connection.input
// expect: 4 MiB allocated at Sockets$Connection.<init>(Sockets.java:11)
import java.nio.ByteBuffer;
import java.util.*;

public class Sockets {
    static class Connection {
        final ByteBuffer input = ByteBuffer.allocateDirect(64 * 1024);
    }

    static final List<Connection> open = new ArrayList<>();

    public static void main(String[] args) {
        while (true) open.add(new Connection());
    }
}
