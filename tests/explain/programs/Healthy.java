// Nothing is wrong: the only large structure is softly held.
// expect: cause:     no error was under way
// expect: held only by weak or soft references
import java.lang.ref.SoftReference;

public class Healthy {
    static final SoftReference<byte[][]> cache = new SoftReference<>(new byte[100][50_000]);

    public static void main(String[] args) throws Exception { Dump.now(); }
}
