// Each window subscribes to a bus that lives in a local variable, and never leaves.
// flags: -XX:+UseG1GC
// expect: cause:     a leak
// expect: suspect:   a local variable of Listeners.main(Listeners.java:
// expect: Listeners$Bus.listeners -> ArrayList -> Listeners$Window$$Lambda
// expect: Listeners$Window.pixels -> int[]
import java.util.*;

public class Listeners {
    static class Bus {
        final List<Runnable> listeners = new ArrayList<>();
    }

    static class Window {
        final int[] pixels = new int[2000];

        Window(Bus bus) { bus.listeners.add(() -> Arrays.fill(pixels, 0)); }
    }

    public static void main(String[] args) {
        Bus bus = new Bus();
        while (true) new Window(bus);
    }
}
