// A tree of the program's own, held only by a local variable.
// expect: cause:     a leak
// expect: suspect:   a local variable of Search.main(Search.java:
// expect: -> Search$Position
// expect: A running method gathers
import java.util.*;

public class Search {
    static class Position {
        final int[] board = new int[64];
        final List<Position> moves = new ArrayList<>();

        void explore(int depth) {
            for (int i = 0; depth > 0 && i < 3; i++) {
                moves.add(new Position());
                moves.get(i).explore(depth - 1);
            }
        }
    }

    public static void main(String[] args) {
        Position start = new Position();
        start.explore(30);
        System.out.println(start.moves.size());
    }
}
