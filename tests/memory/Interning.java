import java.util.ArrayList;

/** Shows whether intern() copies, that dropped strings leave the pool, and which region a flood fills. */
public class Interning {
    public static void main(String[] args) {
        String fresh = new StringBuilder("spill").append("way").toString();
        System.out.println(fresh.intern() == fresh);
        for (int i = 0; i < 300_000; i++) Integer.toString(i).intern();
        try {
            flood();
        } catch (OutOfMemoryError error) {
            System.out.println(error.getMessage());
        }
        System.out.println(fresh.intern() == "spillway");
    }

    static void flood() {
        var kept = new ArrayList<String>();
        for (int i = 0;; i++) kept.add(Integer.toString(i).intern());
    }
}
