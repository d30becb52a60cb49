/**
 * Compares how deep two threads can recurse. Each argument is "main" or a stack size in KiB, where 0 is the default.
 * Give the smaller first: the C library may hand a thread the larger stack of one that has ended.
 */
public class Depth implements Runnable {
    private int depth;

    private void descend() {
        depth++;
        descend();
    }

    @Override
    public void run() {
        try {
            descend();
        } catch (StackOverflowError expected) {
            // depth now holds the answer
        }
    }

    private static int measure(String stack) throws InterruptedException {
        Depth probe = new Depth();
        if (stack.equals("main")) {
            probe.run();
        } else {
            Thread thread = new Thread(null, probe, "probe", Long.parseLong(stack) * 1024);
            thread.start();
            thread.join();
        }
        return probe.depth;
    }

    public static void main(String[] args) throws InterruptedException {
        int first = measure(args[0]), second = measure(args[1]);
        double ratio = (double) second / first;
        System.out.printf("depths %d and %d%n", first, second);
        if (Math.abs(ratio - 1) < 0.03) System.out.println("the same depth");
        else System.out.printf("%d times the depth%n", Math.round(ratio));
    }
}
