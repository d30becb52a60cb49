import java.util.Map;
import org.h2.mvstore.MVStore;

/** Whatever happens to a later commit, the file must still open and hold what was committed before. */
public class H2Store {
    static MVStore store;
    static Map<Integer, String> map;

    static void open() {
        store = new MVStore.Builder().fileName("data.mv").autoCommitDisabled().open();
        map = store.openMap("data");
    }

    public static void setup() {
        open();
        map.put(1, "committed");
        store.commit();
    }

    public static void run() {
        map.put(2, "later");
        store.commit();
    }

    public static void verify() {
        store.closeImmediately();
        open();
        if (!"committed".equals(map.get(1))) throw new AssertionError("a committed entry is lost");
    }
}
