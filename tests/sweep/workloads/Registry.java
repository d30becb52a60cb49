import java.util.*;

/** What the JUnit tests test. A name that was being added when memory ran out can never be added again. */
public class Registry {
    static final Set<String> adding = new HashSet<>();

    static Object add(String name) {
        if (!adding.add(name)) throw new IllegalStateException("already being added");
        Object entry = new int[4];
        adding.remove(name);
        return entry;
    }
}
