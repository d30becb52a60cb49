import static support.Show.*;

import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** The corners of the language: arithmetic, control flow, initialisation order, dispatch and lambdas. */
public class Language {
    static final long[] LONGS = {0, 1, -1, 31, 32, 63, 64, 255, -129, 65536, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] DOUBLES = {0.0, -0.0, 0.5, -1.5, 2.5, 3, 1e10, -1e19, 1e300, Double.MIN_VALUE, Double.NaN, 1 / 0.0, -1 / 0.0};

    static void print(Object... values) { System.out.println(Arrays.deepToString(values)); }

    static void integers() {
        for (long a : LONGS) {
            int x = (int) a;
            print((byte) a, (short) a, (int) (char) a, (float) a, (double) a, (float) x, -a, -x, x / 8, x % 8, x / -1, x % -1, a / -1, 5 - x, x * 3, x >>> 33, a << 65);
            for (long b : LONGS) {
                int y = (int) b;
                print(a + b, a - b, a * b, b == 0 ? 0 : a / b, b == 0 ? 0 : a % b, a << b, a >> b, a >>> b, a & b | a ^ ~b, a < b, a >= b);
                print(x + y, x - y, x * y, y == 0 ? 0 : x / y, y == 0 ? 0 : x % y, x << y, x >> y, x >>> y, x > y, x <= y, Math.multiplyHigh(a, b));
            }
        }
    }

    static void floats() {
        for (double a : DOUBLES) {
            float x = (float) a;
            print((int) a, (long) a, (int) x, (long) x, (byte) a, x, -a, -x, Math.sqrt(a), Math.abs(a), Math.rint(a), Math.floor(a), Math.ceil(a), Math.round(a), StrictMath.sin(a), StrictMath.exp(a));
            for (double b : DOUBLES) {
                float y = (float) b;
                print(a + b, a - b, a * b, a / b, a % b, x + y, x * y, x / y, x % y, a < b, !(a >= b), a > b, x <= y, !(x > y), a == b, x != y, Math.min(a, b), Math.max(x, y));
            }
        }
    }

    static void exactFunctions() {
        for (double a : DOUBLES) print(Math.pow(a, 2), Math.pow(a, 0.5), Math.pow(1, a), Math.log10(a));
        print(new Random(1).doubles(5000).allMatch(x -> Math.pow(x, 2) == x * x && Math.pow(x, 0.5) == Math.sqrt(x)));
        print(IntStream.range(1, 100).mapToDouble(Math::log10).toArray());
    }

    static int log(String text) {
        System.out.println(text);
        return text.length();
    }

    interface Bare { int BARE = log("Bare"); }
    interface Top { int TOP = log("Top"); default String who() { return "top"; } }
    interface Left extends Top { default String who() { return "left of " + Top.super.who(); } }
    interface Right extends Top {}
    static class Parent implements Bare { static int inherited = log("Parent"); Parent() { log(describe()); } String describe() { return ""; } }
    static class Child extends Parent implements Right, Left {
        static final int CONSTANT = 4;
        static int own = log("Child");
        long late = 9;
        String describe() { return "late is " + late; }
    }
    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }

    @SuppressWarnings("finally")
    static int unwind(int mode) {
        outer:
        for (int i = 0; i < 3; i++) {
            try {
                synchronized (Language.class) {
                    if (mode == 0) continue outer;
                    if (mode == 1) break outer;
                    if (mode == 2) return i++;
                    throw new ArithmeticException();
                }
            } catch (ArithmeticException | NullPointerException e) {
                if (mode == 3) throw e;
            } finally {
                print(mode, i, Thread.holdsLock(Language.class));
                if (mode == 4) return -4;
            }
        }
        return -1;
    }

    static int choose(int key) {
        int dense = switch (key) { case -1 -> 1; case 0, 1 -> 2; case 2 -> 3; default -> 4; };
        switch (key) {
            case Integer.MIN_VALUE: dense += 10;
            case 255: dense += 100; break;
            case Integer.MAX_VALUE: dense += 1000;
        }
        return dense;
    }

    static void evaluationOrder() {
        int i = 1;
        int[] a = {5, 6, 7, 8};
        long[] wide = {1, 2};
        byte narrow = 127;
        a[i++] = i++ + a[i] * (i = 0) + i--;
        long kept = wide[++i]++ + (wide[1] *= 3) + (i += 200) + (i = i++ + i);
        narrow += 1.5;
        print(a, i, wide, kept, narrow, i > 0 ? i++ : --i, i, "" + 'c' + 1 + 2L + 1e3f + null + true + narrow);
    }

    record Point(int x, double y, String label, long[] none) {}

    public static void main(String[] args) {
        integers();
        floats();
        exactFunctions();
        print(Child.CONSTANT, new Child[1].length, Child.inherited, new Child().who(), Ping.value, Pong.value);
        for (int mode : new int[] {0, 1, 2, 3, 4}) show("unwind", () -> unwind(mode));
        print(LongStream.of(LONGS).mapToInt(x -> choose((int) x)).toArray());
        for (String key : List.of("Aa", "BB", "")) print(switch (key) { case "Aa" -> 1; case "BB" -> 2; default -> 3; });
        evaluationOrder();
        Point point = new Point(1, -0.0, "p", null);
        print(point, point.hashCode(), point.equals(new Point(1, 0.0, "p", null)));
        IntFunction<int[]> make = int[]::new;
        BiFunction<String, Integer, Character> at = String::charAt;
        double captured = args.length + 0.5;
        Supplier<DoubleSupplier> nested = () -> () -> captured * point.x();
        print(make.apply(2), at.apply("abc", 1), nested.get().getAsDouble(), ("a" + args.length).intern() == "a0");
        print(IntStream.range(0, 500).parallel().boxed().collect(Collectors.groupingBy(x -> x % 3, TreeMap::new, Collectors.summingInt(x -> x))));
    }
}
