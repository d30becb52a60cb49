// One loader defines a new class for every request.
// flags: -Xmx128m -XX:MaxMetaspaceSize=10m
// expect: cause:     classes are generated without end
// expect: suspect:   Templates.compiler -> Templates$Compiler
import java.nio.charset.StandardCharsets;

public class Templates {
    static class Page000000 {}

    static class Compiler extends ClassLoader {
        void define(byte[] bytes) { defineClass(null, bytes, 0, bytes.length); }
    }

    static final Compiler compiler = new Compiler();

    public static void main(String[] args) throws Exception {
        byte[] bytes = Templates.class.getResourceAsStream("Templates$Page000000.class").readAllBytes();
        String model = new String(bytes, StandardCharsets.ISO_8859_1);
        for (int i = 100_000;; i++)
            compiler.define(model.replace("000000", Integer.toString(i)).getBytes(StandardCharsets.ISO_8859_1));
    }
}
