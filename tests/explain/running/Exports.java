// An ObjectOutputStream keeps a handle on everything that it has written.
// expect: ObjectOutputStream.handles
// expect: call reset()
import java.io.*;

public class Exports {
    public static void main(String[] args) throws IOException {
        ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream());
        for (;;) out.writeObject(new byte[2000]);
    }
}
