// One instance of each plugin keeps its loader alive.
// flags: -Xmx128m -XX:MaxMetaspaceSize=12m
// expect: cause:     a class loader leak
// expect: suspect:   Plugins.started -> ArrayList -> Plugins$Plugin -> class Plugins$Plugin -> Plugins$Loader
// expect: region:    metaspace
// expect: times: Plugins$Plugin
import java.util.*;

public class Plugins {
    public static class Plugin {}

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static final List<Object> started = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        byte[] bytes = Plugins.class.getResourceAsStream("Plugins$Plugin.class").readAllBytes();
        while (true) started.add(new Loader().define(bytes).getConstructor().newInstance());
    }
}
