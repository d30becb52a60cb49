lesson:
  title: "Metaspace: a class loader leak"
  parts:
    - text: >
        Classes live in metaspace, which is HotSpot's method area. This host reloads a plugin 4,000 times, each time in
        a new class loader, as an application server does. It keeps only one tiny object of each version.
      case: one instance keeps its class and its loader alive
      ask: What happens?
      choices:
        - It finishes, since 4,000 tiny objects take little room
        - "OutOfMemoryError: Java heap space"
        - "OutOfMemoryError: Metaspace"
      answer: 3
      then: >
        An object keeps its class alive, a class its loader, and a loader all of its classes. The diagnosis shows that
        path, and the one class that was defined over and over.
    - heading: The fix
      text: >
        Tutorials say that classes are hardly ever collected. They go as soon as their loader does, so with the old
        listener removed, the same limit is enough for any number of reloads.
      case: classes are unloaded with their loader
  summary: >
    For a Metaspace error, count the loaders, and find the one reference that leads into an old one. Listeners, caches
    and thread-local variables are the usual ones.
  exercise:
    task: Host.java runs out of metaspace. Make all 4,000 reloads succeed, each with a new loader.
    broken: one instance keeps its class and its loader alive
    check: classes are unloaded with their loader

defaults:
  tags: [lesson]
  limits: {heap: 32m, metaspace: 16m}
  requires: {java: 17+}

cases:
  - name: one instance keeps its class and its loader alive
    why: A class may be unloaded only if its loader can be reclaimed (JLS 12.7).
    program:
      java: |
        import java.util.*;

        public class Host {
            public static class Plugin {}

            static class Loader extends ClassLoader {
                Class<?> define(byte[] file) { return defineClass(null, file, 0, file.length); }
            }

            static final List<Object> listeners = new ArrayList<>();

            public static void main(String[] args) throws Exception {
                byte[] file = Host.class.getResourceAsStream("Host$Plugin.class").readAllBytes();
                for (int i = 0; i < 4000; i++) {
                    Object plugin = new Loader().define(file).getConstructor().newInstance();
                    listeners.add(plugin);
                }
                System.out.println("reloaded 4000 times");
            }
        }
    expect: {error: OutOfMemoryError, region: metaspace}

  - name: classes are unloaded with their loader
    why: A class whose loader can be reclaimed may be unloaded (JLS 12.7).
    program:
      java: |
        import java.util.*;

        public class Host {
            public static class Plugin {}

            static class Loader extends ClassLoader {
                Class<?> define(byte[] file) { return defineClass(null, file, 0, file.length); }
            }

            static final List<Object> listeners = new ArrayList<>();

            public static void main(String[] args) throws Exception {
                byte[] file = Host.class.getResourceAsStream("Host$Plugin.class").readAllBytes();
                for (int i = 0; i < 4000; i++) {
                    Object plugin = new Loader().define(file).getConstructor().newInstance();
                    listeners.clear();
                    listeners.add(plugin);
                }
                System.out.println("reloaded 4000 times");
            }
        }
    expect: {stdout: reloaded 4000 times}
