// The values of a WeakHashMap refer to their own keys.
// expect: suspect:   WeakKeys.wrappers -> WeakHashMap -> WeakKeys$Wrapper.key -> long[]
// expect: whether the values refer to their keys
import java.util.*;

public class WeakKeys {
    static class Wrapper {
        Object key;
    }

    static final Map<Object, Wrapper> wrappers = new WeakHashMap<>();

    public static void main(String[] args) {
        while (true) {
            Wrapper wrapper = new Wrapper();
            wrapper.key = new long[200];
            wrappers.put(wrapper.key, wrapper);
        }
    }
}
