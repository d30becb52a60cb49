// A list that was given its final size is no leak.
// expect: cause:     the heap is too small: an array of fixed length
// expect: of its 400,000 elements filled
// expect: allocated: Batch.main(Batch.java:10)
import java.util.*;

public class Batch {
    public static void main(String[] args) {
        List<double[]> rows = new ArrayList<>(400_000);
        for (int i = 0; i < 400_000; i++) rows.add(new double[16]);
    }
}
