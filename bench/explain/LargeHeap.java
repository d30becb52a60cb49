import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.*;

/** Dumps a heap of ten million objects, whose references jump about so that no cache helps. */
public class LargeHeap {
    static class Order {
        final byte[] note = new byte[350];
        String name;
        Order other;
        long placed, paid;
    }

    static final Map<Integer, Order> orders = new HashMap<>();

    static void fill(int count) {
        Random random = new Random(1);
        Order[] all = new Order[count];
        for (int i = 0; i < count; i++) {
            all[i] = new Order();
            all[i].name = "order number " + i;
            orders.put(random.nextInt(), all[i]);
        }
        for (Order order : all) order.other = all[random.nextInt(count)];
    }

    public static void main(String[] args) throws Exception {
        fill(1_700_000);
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpHeap(args[0], false);
    }
}
