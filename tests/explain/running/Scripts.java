// Rhino compiles each script to a class in a loader of its own, and all are kept.
// flags: -Xmx64m -XX:MaxMetaspaceSize=8m
// expect: cause:     a class loader leak
// expect: suspect:   Scripts.compiled -> HashMap
// expect: DefiningClassLoader
// expect: region:    metaspace
import java.util.*;
import org.mozilla.javascript.*;

public class Scripts {
    static final Map<String, Script> compiled = new HashMap<>();

    public static void main(String[] args) {
        Context context = Context.enter();
        for (int i = 0;; i++) compiled.put("rule" + i, context.compileString("x > " + i, "rule", 1, null));
    }
}
