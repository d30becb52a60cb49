// Several tables of like size, none of which is to blame.
// expect: cause:     the heap is too small
// expect: Raise -Xmx
import java.util.*;

public class Atlas {
    static List<long[]> roads, rivers, towns, borders, lakes;

    static List<long[]> load() {
        List<long[]> table = new ArrayList<>();
        for (int i = 0; i < 8000; i++) table.add(new long[128]);
        return table;
    }

    public static void main(String[] args) {
        roads = load();
        rivers = load();
        towns = load();
        borders = load();
        lakes = load();
    }
}
