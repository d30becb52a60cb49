// Forty pooled threads leak a little each, so that no single one stands out.
// expect: cause:     a leak
// expect: Thread.threadLocals -> ArrayList -> char[]
// expect: Call remove()
import java.util.*;
import java.util.concurrent.*;

public class Workers {
    static final ThreadLocal<List<char[]>> history = ThreadLocal.withInitial(ArrayList::new);

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(40);
        while (true) pool.submit(() -> history.get().add(new char[4000])).get();
    }
}
