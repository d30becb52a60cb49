import java.util.ArrayList;

/** Fills metaspace twice over, dropping everything in between, and prints the two counts and the error's message. */
public class Classes {
    static int count;

    public static void main(String[] args) throws Exception {
        System.out.println(Definer.defineHidden().isHidden());
        int[] counts = new int[2];
        String message = null;
        for (int round = 0; round < counts.length; round++) {
            try {
                fill(args[0]);
            } catch (OutOfMemoryError error) {
                counts[round] = count;
                message = error.getMessage();
            }
        }
        System.out.println(counts[0]);
        System.out.println(counts[1]);
        System.out.println(message);
    }

    static void fill(String how) throws Exception {
        var kept = new ArrayList<Class<?>>();
        Definer shared = new Definer();
        for (count = 0;; count++) {
            switch (how) {
                case "one-loader" -> kept.add(shared.define(count));
                case "loader-each" -> kept.add(new Definer().define(count));
                case "hidden" -> kept.add(Definer.defineHidden());
                default -> throw new IllegalArgumentException(how);
            }
        }
    }
}
