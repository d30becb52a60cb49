// Two methods call each other past their base case.
// expect: cause:     recursion
// expect: suspect:   Parity.isEven(Parity.java:7) -> Parity.isOdd(Parity.java:8)
// expect: region:    stack
// expect: a cycle of 2 frames
public class Parity {
    static boolean isEven(int n) { return n == 0 || isOdd(n - 1); }
    static boolean isOdd(int n) { return n != 0 && isEven(n - 1); }

    public static void main(String[] args) { isEven(-1); }
}
