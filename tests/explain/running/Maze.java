// A walk that forgets where it has been, so that no one cycle repeats.
// expect: cause:     recursion
// expect: suspect:   Maze.walk(Maze.java:
// expect: no one cycle
import java.util.Random;

public class Maze {
    static final Random random = new Random(1);

    static void walk(int x) {
        if (random.nextBoolean()) walk(x + 1);
        else walk(x - 1);
    }

    public static void main(String[] args) { walk(0); }
}
