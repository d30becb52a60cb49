// The same under the rules of JDK 6, where the pool is in PermGen.
// flags: -XX:SpillwayMemoryModel=jdk6 -XX:MaxPermSize=8m
// expect: cause:     an intern flood
// expect: suspect:   Symbols.main(Symbols.java:12)
// expect: region:    permgen
// expect: of the permgen in use
import java.util.*;

public class Symbols {
    public static void main(String[] args) {
        List<String> symbols = new ArrayList<>();
        for (int i = 0;; i++) symbols.add(Integer.toString(i).intern());
    }
}
