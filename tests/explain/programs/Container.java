// One service among hundreds in a registry leaks.
// expect: suspect:   Container.services -> ConcurrentHashMap -> Container$Audit.events -> LinkedList -> String
import java.util.*;
import java.util.concurrent.*;

public class Container {
    static class Audit {
        final List<String> events = new LinkedList<>();
    }

    static final Map<String, Object> services = new ConcurrentHashMap<>();

    public static void main(String[] args) {
        for (int i = 0; i < 300; i++) services.put("service " + i, new int[100]);
        services.put("audit", new Audit());
        for (int i = 0;; i++) ((Audit) services.get("audit")).events.add("event ".repeat(20) + i);
    }
}
