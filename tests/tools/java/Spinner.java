/** Loops in compiled code until a debugger lowers its limit. */
public class Spinner {
    static long twice(long n) { return 2 * n; }

    public static void main(String[] args) {
        long limit = Long.MAX_VALUE, sum = 0, turns = 0;
        while (turns < limit) {
            sum += twice(++turns);
            if (turns == 1_000_000) System.out.println("hot");
        }
        System.out.println(sum == turns * (turns + 1) ? "the sum is right" : "the sum is wrong");
    }
}
