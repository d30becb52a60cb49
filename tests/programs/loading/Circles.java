import java.util.*;
import java.util.concurrent.*;

/** Threads that each start at another class of a circular hierarchy all learn of the circle, and none waits for ever. */
public class Circles {
    static class Parallel extends ClassLoader {
        static { registerAsParallelCapable(); }

        final int length;
        final Set<String> met = ConcurrentHashMap.newKeySet();
        final CountDownLatch allHoldTheirClass;

        Parallel(int length) {
            this.length = length;
            allHoldTheirClass = new CountDownLatch(length);
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            int next = (Integer.parseInt(name.substring(1)) + 1) % length;
            byte[] file = Assembler.assemble(List.of("class " + name + " extends C" + next));
            if (met.add(name)) allHoldTheirClass.countDown();
            while (allHoldTheirClass.getCount() > 0) Thread.yield();
            return defineClass(name, file, 0, file.length);
        }
    }

    public static void main(String[] args) throws Exception {
        for (int length = 2; length <= 3; length++) {
            ClassLoader loader = new Parallel(length);
            List<Callable<Object>> loads = new ArrayList<>();
            for (int i = 0; i < length; i++) {
                String name = "C" + i;
                loads.add(() -> Class.forName(name, false, loader));
            }
            ExecutorService pool = Executors.newFixedThreadPool(length);
            for (Future<Object> load : pool.invokeAll(loads)) {
                try {
                    System.out.println(load.get());
                } catch (ExecutionException failed) {
                    System.out.println(failed.getCause().getClass());
                }
            }
            pool.shutdown();
        }
    }
}
