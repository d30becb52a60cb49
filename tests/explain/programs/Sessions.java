// Two structures hold the same objects, so neither retains them.
// expect: suspect:   Sessions.byAge -> ArrayList -> Sessions$Session
// expect: the rest is also held by Sessions.byId -> TreeMap
import java.util.*;

public class Sessions {
    static class Session {
        final byte[] state = new byte[2000];
    }

    static final List<Session> byAge = new ArrayList<>();
    static final Map<Integer, Session> byId = new TreeMap<>();

    public static void main(String[] args) {
        for (int id = 0;; id++) {
            byAge.add(new Session());
            byId.put(id, byAge.get(id));
        }
    }
}
