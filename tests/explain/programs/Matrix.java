// A bounded job that needs 64 MiB.
// expect: cause:     the heap is too small: an array of fixed length
// expect: suspect:   Matrix.rows -> double[][] -> double[]
// expect: With all of them filled, about 6
public class Matrix {
    static final double[][] rows = new double[8192][];

    public static void main(String[] args) {
        for (int i = 0; i < rows.length; i++) rows[i] = new double[1024];
    }
}
