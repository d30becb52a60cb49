import java.util.function.Supplier;

/** Small classes that between them use most of the class-file format, for Mutants and the fuzzer to damage. */
public final class Specimens {
    private Specimens() {}

    public static class Arithmetic {
        static final long BIG = 1L << 40;
        static final String TEXT = "é€\0";
        static double total = 0.5;

        public static Object run() {
            int i = (int) total + 3;
            long j = BIG / i;
            float f = i > 2 ? j : 1.5f;
            long[] longs = {j, i};
            total += longs[1]++ * f;
            byte[][] grid = new byte[2][i];
            grid[1][2] ^= i << 6;
            switch (i) {
                case 2, 3, 4 -> i += 1100;
                default -> i--;
            }
            switch (i) {
                case -5, 1103 -> j = -j;
                default -> j = 0;
            }
            return total + j + grid[1][2] + TEXT.length();
        }
    }

    public static class Handlers extends java.io.StringReader implements Cloneable {
        private int count;

        Handlers(boolean empty) {
            super(empty ? "" : "text");
        }

        @Deprecated
        synchronized <T extends Number> int add(final T value) throws java.io.IOException {
            return count += value.intValue() + read() + (lock == this ? 1 : 0);
        }

        public static Object run() throws Exception {
            StringBuilder log = new StringBuilder(Math.abs(-1) > 0 ? "a" : "b");
            try (Handlers handlers = new Handlers(false)) {
                log.append(((Handlers) handlers.clone()).add(2L)).append(handlers.add(null));
            } catch (NullPointerException | ClassCastException e) {
                log.append(e instanceof NullPointerException);
            } finally {
                log.append('.');
            }
            return log;
        }
    }

    public sealed interface Shape permits Square {
        int SIDES = 4;

        int side();

        default int area() {
            return side() * side();
        }

        static Object run() {
            Shape shape = new Square(SIDES, null);
            return shape.area();
        }
    }

    public record Square(int side, java.util.List<String> tags) implements Shape {
        public static Object run() {
            Square square = new Square(2, java.util.List.of("x"));
            Supplier<String> text = () -> "tags " + square.tags;
            return text.get();
        }
    }

    public enum Level {
        LOW, HIGH;

        public static Object run() {
            int sum = 0;
            synchronized (LOW) {
                for (Level level : values()) sum += level.name().length();
            }
            return sum;
        }
    }
}
