import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.*;

/** Small programs of different kinds. Each prints a checksum, which every JVM must agree on. */
public class Workloads {
    public static void main(String[] args) throws Exception {
        System.out.println(Workloads.class.getMethod(args[0]).invoke(null));
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    public static long recursion() {
        return fibonacci(35);
    }

    public static long sieve() {
        long primes = 0;
        for (int round = 0; round < 12; round++) {
            boolean[] composite = new boolean[2_000_000];
            for (int i = 2; i < composite.length; i++) {
                if (composite[i]) continue;
                primes++;
                for (int k = 2 * i; k < composite.length; k += i) composite[k] = true;
            }
        }
        return primes;
    }

    interface Shape {
        int area();
    }

    record Square(int side) implements Shape {
        public int area() { return side * side; }
    }

    record Oblong(int width, int height) implements Shape {
        public int area() { return width() * height(); }
    }

    record Framed(Shape inner) implements Shape {
        public int area() { return inner.area() + 4; }
    }

    public static long dispatch() {
        Shape[] shapes = new Shape[1000];
        for (int i = 0; i < shapes.length; i++)
            shapes[i] = i % 3 == 0 ? new Square(i) : i % 3 == 1 ? new Oblong(i, 3) : new Framed(shapes[i - 1]);
        long total = 0;
        for (int round = 0; round < 8000; round++)
            for (Shape shape : shapes) total += shape.area();
        return total;
    }

    static final class Tree {
        final Tree left, right;

        Tree(int depth) {
            left = depth == 0 ? null : new Tree(depth - 1);
            right = depth == 0 ? null : new Tree(depth - 1);
        }

        int size() { return left == null ? 1 : 1 + left.size() + right.size(); }
    }

    public static long allocation() {
        Tree kept = new Tree(17);
        long nodes = 0;
        for (int i = 0; i < 800; i++) nodes += new Tree(12).size();
        return nodes + kept.size();
    }

    public static long hashMap() {
        Map<Integer, Integer> counts = new HashMap<>();
        for (int i = 0; i < 2_000_000; i++) counts.merge(i * 31 % 50_021, 1, Integer::sum);
        return counts.hashCode();
    }

    public static long treeMap() {
        TreeMap<String, Integer> map = new TreeMap<>();
        Random random = new Random(1);
        for (int i = 0; i < 150_000; i++) map.put(Integer.toString(random.nextInt(60_000), 36), i);
        return map.hashCode();
    }

    public static long strings() {
        long total = 0;
        for (int i = 0; i < 150_000; i++) {
            String line = "item " + i + ", size " + i % 97;
            StringBuilder reversed = new StringBuilder();
            for (String word : line.split(" ")) reversed.insert(0, word.toUpperCase(Locale.ROOT)).append(';');
            total += reversed.toString().hashCode() + line.indexOf("size");
        }
        return total;
    }

    public static long regex() {
        Pattern address = Pattern.compile("(\\w+)@(\\w+)\\.(com|org)");
        String text = "write to ada@example.org, or else to grace@example.com today. ".repeat(50);
        long found = 0;
        for (int i = 0; i < 250; i++) found += address.matcher(text).results().count();
        return found;
    }

    public static long streams() {
        long total = 0;
        for (int round = 0; round < 15; round++)
            total += IntStream.range(0, 100_000).boxed().filter(i -> i % 3 != 0).map(i -> i * 7)
                .collect(Collectors.groupingBy(i -> i % 100, Collectors.summingLong(i -> i))).hashCode();
        return total;
    }

    public static long mandelbrot() {
        long steps = 0;
        for (int row = 0; row < 500; row++)
            for (int column = 0; column < 500; column++) {
                double x = 0, y = 0;
                for (int i = 0; i < 200 && x * x + y * y < 4; i++, steps++) {
                    double next = x * x - y * y + column / 200.0 - 2;
                    y = 2 * x * y + row / 250.0 - 1;
                    x = next;
                }
            }
        return steps;
    }

    public static long matrices() {
        int n = 320;
        double[][] a = new double[n][n], product = new double[n][n];
        for (int i = 0; i < n; i++)
            for (int k = 0; k < n; k++) a[i][k] = Math.sqrt(i + 2 * k);
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++) product[i][j] += a[i][k] * a[k][j];
        return Arrays.deepHashCode(product);
    }

    static int descend(int depth) {
        if (depth == 0) throw new IllegalStateException("bottom");
        return descend(depth - 1) + 1;
    }

    public static long exceptions() {
        long caught = 0;
        for (int i = 0; i < 300_000; i++) {
            try {
                descend(i % 10);
            } catch (IllegalStateException e) {
                caught += e.getMessage().length();
            }
        }
        return caught;
    }

    public static long locks() {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        AtomicLong counter = new AtomicLong();
        for (int i = 0; i < 1_200_000; i++) {
            synchronized (monitor) {
                counter.incrementAndGet();
            }
            lock.lock();
            try {
                counter.compareAndSet(i, i + 1);
            } finally {
                lock.unlock();
            }
        }
        return counter.get();
    }

    public static long threads() throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(64);
        int items = 300_000;
        FutureTask<Long> consumer = new FutureTask<>(() -> {
            long sum = 0;
            for (int i = 0; i < items; i++) sum += queue.take();
            return sum;
        });
        new Thread(consumer).start();
        for (int i = 0; i < items; i++) queue.put(i);
        return consumer.get();
    }

    public static long sorting() {
        int[] numbers = new Random(2).ints(600_000).toArray();
        List<Integer> boxed = new ArrayList<>();
        for (int i = 0; i < 120_000; i++) boxed.add(numbers[i]);
        Arrays.sort(numbers);
        boxed.sort(Comparator.reverseOrder());
        return Arrays.hashCode(numbers) + boxed.hashCode();
    }

    public static long bigNumbers() {
        BigInteger factorial = BigInteger.ONE;
        for (int i = 2; i < 9000; i++) factorial = factorial.multiply(BigInteger.valueOf(i));
        return factorial.toString().hashCode() + BigInteger.TWO.pow(700).nextProbablePrime().hashCode();
    }

    public static int twice(int x) {
        return 2 * x;
    }

    public static long reflection() throws Throwable {
        Method method = Workloads.class.getMethod("twice", int.class);
        MethodHandle handle = MethodHandles.lookup().findStatic(Workloads.class, "twice", MethodType.methodType(int.class, int.class));
        long total = 0;
        for (int i = 0; i < 1_500_000; i++) total += (int) method.invoke(null, i) + (int) handle.invokeExact(i);
        return total;
    }

    public static long hashing() throws Exception {
        java.security.MessageDigest digest = java.security.MessageDigest.getInstance("SHA-256");
        byte[] block = new byte[4096];
        for (int i = 0; i < 1000; i++) {
            block[i] = (byte) i;
            digest.update(block);
        }
        return Arrays.hashCode(digest.digest());
    }
}
