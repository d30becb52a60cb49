// Commons IO is asked for the whole of an endless stream.
// expect: cause:     a leak
// expect: ByteArrayOutputStream.buffers -> ArrayList -> byte[]
// expect: at org.apache.commons.io
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.InfiniteCircularInputStream;

public class Download {
    public static void main(String[] args) throws Exception {
        IOUtils.toByteArray(new InfiniteCircularInputStream(new byte[] {1, 2, 3}));
    }
}
