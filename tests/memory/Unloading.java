import java.util.ArrayList;

/** Prints the process's resident KiB before, with and after 60,000 classes, in a heap that is resident throughout. */
public class Unloading {
    public static void main(String[] args) throws Exception {
        var kept = new ArrayList<Class<?>>();
        System.out.println(Recovery.residentKibibytes());
        for (int loaders = 0; loaders < 60; loaders++) {
            Definer definer = new Definer();
            for (int i = 0; i < 1000; i++) kept.add(definer.define(i));
        }
        System.out.println(Recovery.residentKibibytes());
        kept.clear();
        System.gc();
        System.out.println(Recovery.residentKibibytes());
    }
}
