// A thread asks for a stack that no system has.
// expect: cause:     the system refused one request
// expect: suspect:   Roomy.main(Roomy.java:6)
// expect: region:    native
public class Roomy {
    public static void main(String[] args) { new Thread(null, () -> {}, "roomy", 1L << 50).start(); }
}
