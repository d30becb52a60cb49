import java.nio.ByteBuffer;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** Checksums of every length up to a few folded blocks, at every alignment, from arrays and from direct buffers. */
public class Checksums {
    public static void main(String[] args) {
        byte[] bytes = new byte[1110];
        new Random(1).nextBytes(bytes);
        ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length).put(bytes);
        for (Checksum sum : new Checksum[] {new CRC32(), new CRC32C()}) {
            for (int start = 0; start < 9; start++) {
                for (int length = 0; length < 1100; length++) {
                    sum.update(bytes, start, length);
                    sum.update(direct.limit(start + length).position(start));
                }
                System.out.println(Long.toHexString(sum.getValue()));
            }
        }
    }
}
