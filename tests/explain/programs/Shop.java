// A static map that nothing is ever removed from.
// expect: cause:     a leak
// expect: suspect:   Shop.orders -> HashMap -> Shop$Order.receipt -> byte[]
// expect: region:    heap
// expect: at Shop.main(Shop.java:
// expect: Remove entries
import java.util.*;

public class Shop {
    static class Order {
        final byte[] receipt = new byte[700];
    }

    static final List<String> catalogue = new ArrayList<>();
    static final Map<Integer, Order> orders = new HashMap<>();

    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) catalogue.add("item " + i);
        for (int id = 0;; id++) orders.put(id, new Order());
    }
}
