import java.util.List;

/** The program that survey_agent.c watches. */
public class Surveyed<T> implements Runnable {
    static class Item {
        int weight = 42;
        Item partner;
    }

    static Item[] items = {new Item(), new Item(), new Item()};
    List<T> generic;

    static native void tagItems(Item[] all);
    static native void look(Object lock, Item from);
    static native int freed();

    static int half(int n) {
        if (n % 2 != 0) throw new ArithmeticException("odd");
        return n / 2;
    }

    @Override public synchronized void run() { look(this, items[0]); }

    public static void main(String[] args) throws Exception {
        for (int n = 2; n <= 3; n++) {
            try {
                System.out.println("half " + half(n));
            } catch (RuntimeException expected) {
                System.out.println("caught " + expected.getMessage());
            }
        }
        items[0].partner = items[1];
        tagItems(items);
        items[2] = null;
        Thread thread = new Thread(new Surveyed<String>(), "surveyor");
        thread.start();
        thread.join();
        while (freed() == 0) Thread.sleep(5);
        System.out.println("freed the item tagged " + freed());
    }
}
