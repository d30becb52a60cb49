package spillway.harness;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;

/** Prints what the JVM that runs it is, for harness/jvm/probe.c. */
public final class Probe {
    private Probe() {}

    public static void main(String[] args) throws IOException {
        System.out.println();
        answerArguments();
        answerLibrary();
        for (String key : new String[] {"java.vm.name", "java.version", "java.home", "java.specification.version"}) {
            answer(key, System.getProperty(key));
        }
    }

    private static void answer(String key, String value) {
        System.out.println("spillway.probe." + key + "=" + value);
    }

    private static void answerArguments() {
        try {
            for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
                answer("argument", argument);
            }
        } catch (LinkageError | RuntimeException absent) {
            // A small runtime has no management API. The harness then goes by the flags that it passed.
        }
    }

    private static void answerLibrary() throws IOException {
        try (BufferedReader maps = new BufferedReader(new FileReader("/proc/self/maps"))) {
            for (String line; (line = maps.readLine()) != null; ) {
                if (line.endsWith("/libjvm.so")) {
                    answer("library", line.substring(line.indexOf('/')));
                    return;
                }
            }
        }
    }
}
