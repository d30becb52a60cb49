// flags: -XX:+UseSerialGC -XX:ActiveProcessorCount=3
import static support.Show.*;

import java.lang.management.*;
import java.util.*;

/** What a program finds around it when it starts. */
public class Environment {
    static final Set<String> NAMING_THE_VM = Set.of("java.vm.name", "java.vm.vendor", "java.vm.info",
            "java.vm.compressedOopsMode", "sun.management.compiler");

    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        ThreadGroup system = main.getThreadGroup().getParent();
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        show("main's group", () -> List.of(Thread.activeCount(), Thread.enumerate(threads), main.getThreadGroup(), system));
        show("main", () -> List.of(main, main.getId(), main.getState(), main.getContextClassLoader().getName()));
        Thread.getAllStackTraces().keySet().stream().filter(thread -> !thread.getName().startsWith("Notification"))
                .map(thread -> thread + " " + thread.isDaemon()).sorted().forEach(System.out::println);
        new TreeMap<>(System.getProperties()).forEach((key, value) ->
                System.out.println(NAMING_THE_VM.contains(key) ? key : key + "=" + value));
        show("processors", Runtime.getRuntime()::availableProcessors);
        show("version", Runtime::version);
        show("modules", () -> new TreeSet<>(ModuleLayer.boot().modules().stream().map(Module::getName).toList()));
        show("compiler", () -> ManagementFactory.getCompilationMXBean().getTotalCompilationTime() >= 0);
    }
}
