// A list of the program's own, a million links deep.
// flags: -XX:+UseParallelGC
// expect: cause:     a leak
// expect: suspect:   Chain.newest -> Chain$Link
public class Chain {
    static class Link {
        Link older;
        long stamp;
    }

    static Link newest;

    public static void main(String[] args) {
        while (true) {
            Link link = new Link();
            link.older = newest;
            newest = link;
        }
    }
}
