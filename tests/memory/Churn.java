/** Fills an 8 MiB eden once, and then asks for a full collection. */
public class Churn {
    static Object garbage;

    public static void main(String[] args) {
        for (int i = 0; i < 9000; i++) garbage = new byte[1000];
        System.gc();
    }
}
