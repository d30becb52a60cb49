import java.lang.instrument.*;
import java.nio.file.*;
import java.security.ProtectionDomain;
import java.util.function.BiFunction;
import java.util.jar.*;

/** Loads itself into this VM as a Java agent. */
public final class Agent {
    static Instrumentation vm;

    public static void agentmain(String options, Instrumentation given) { vm = given; }

    static void load() throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Launcher-Agent-Class", "Agent");
        manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path jar = Path.of("agent.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        sun.instrument.InstrumentationImpl.loadAgent(jar.toString());
        Files.delete(jar);
    }

    /** Adds a function of a class's name and bytes, which gives new bytes or null. */
    static ClassFileTransformer addTransformer(boolean retransforms, BiFunction<String, byte[], byte[]> function) {
        ClassFileTransformer transformer = new ClassFileTransformer() {
            @Override public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] file) {
                return function.apply(name, file);
            }
        };
        vm.addTransformer(transformer, retransforms);
        return transformer;
    }
}
