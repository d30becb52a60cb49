// Unique ids are interned and kept.
// flags: -Xmx12m
// expect: cause:     an intern flood
// expect: suspect:   Tokens.issue(Tokens.java:13)
// expect: region:    heap
// expect: Intern pool:
// expect: held by Tokens.issued -> ArrayDeque
import java.util.*;

public class Tokens {
    static final Deque<String> issued = new ArrayDeque<>();

    static String issue(long id) { return "token-of-the-session-numbered-".concat(Long.toString(id)).intern(); }

    public static void main(String[] args) {
        for (long id = 0;; id++) issued.add(issue(id));
    }
}
