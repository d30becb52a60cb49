/** Prints how deep each shape of frame goes, on the main thread and on threads of two sizes. */
public class Depths {
    static int depth;

    static void bare() {
        depth++;
        bare();
    }

    static void locals(long a, double b, Object c, int d) {
        long e = a, f = e, g = f, h = g, i = h, j = i, k = j, l = k, m = l, n = m, o = n, p = o;
        depth++;
        locals(p, b, c, d);
    }

    static void references(Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h) {
        Object i = a, j = i, k = j, l = k, m = l, n = m, o = n, p = o, q = p, r = q, s = r, t = s, u = t, v = u;
        depth++;
        references(v, b, c, d, e, f, g, h);
    }

    static int operands(int a) {
        depth++;
        return a + (a + (a + (a + (a + (a + (a + (a + operands(a))))))));
    }

    static int unusedOperands(int a) {
        if (++depth > 0) return unusedOperands(a);
        return a + (a + (a + (a + (a + (a + (a + (a + (a + (a + (a + (a + (a + (a + (a + (a + (a + a))))))))))))))));
    }

    synchronized void locked() {
        depth++;
        locked();
    }

    static void measure() {
        Runnable[] shapes = {Depths::bare, () -> locals(0, 0, null, 0), () -> references(0, 0, 0, 0, 0, 0, 0, 0),
            () -> operands(1), () -> unusedOperands(1), new Depths()::locked};
        for (Runnable shape : shapes) {
            try {
                depth = 0;
                shape.run();
            } catch (StackOverflowError expected) {
                System.out.println(depth);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        measure();
        for (long bytes : new long[] {1 << 20, 8 << 20}) {
            Thread thread = new Thread(null, Depths::measure, "sized", bytes);
            thread.start();
            thread.join();
        }
    }
}
