// A length from the input is trusted. A cache of ordinary size is the decoy.
// expect: cause:     one oversized request
// expect: suspect:   Decoder.readFrame(Decoder.java:
import java.io.*;
import java.util.*;

public class Decoder {
    static final List<byte[]> cache = new ArrayList<>();

    static byte[] readFrame(DataInputStream input) throws IOException { return new byte[input.readInt()]; }

    public static void main(String[] args) throws IOException {
        for (int i = 0; i < 3000; i++) cache.add(new byte[1000]);
        readFrame(new DataInputStream(new ByteArrayInputStream("GET /".getBytes())));
    }
}
