// stress: 0
import java.math.BigInteger;
import java.util.*;
import java.util.function.*;

/** Every operation on the values at which processors and Java differ, often enough to be compiled. */
public class Arithmetic {
    static final long[] LONGS = {0, 1, -1, 2, -2, 7, -7, 31, 32, 33, 63, 64, 127, 128, 255, 32767, -32768, 65536, 1000003,
        Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, -(1L << 32) + 5, 0x123456789abcdefL, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] DOUBLES = {0.0, -0.0, 1, -1, 0.5, -2.5, 3, 1e-320, 0x1p31, -0x1p31, 0x1p31 - 1, 0x1p63, -0x1p63, 1e30,
        Float.MAX_VALUE, Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    static long hash;

    static void mix(long value) { hash = hash * 1000003 + value; }
    static void mix(double value) { mix(Double.doubleToLongBits(value)); }
    static void mix(boolean value) { mix(value ? 3 : 5); }

    static void ints(int a, int b) {
        mix(a + b); mix(a - b); mix(a * b); mix(a & b); mix(a | b); mix(a ^ b); mix(a << b); mix(a >> b); mix(a >>> b); mix(-a);
        mix(a + 300); mix(a - 1); mix(a * -77777); mix(a & 0xff); mix(a | -256); mix(a ^ 1 << 31); mix(a << 33); mix(a >> 31); mix(a >>> -1);
        mix(a / 1); mix(a / -1); mix(a / 2); mix(a / 3); mix(a / 7); mix(a / -7); mix(a / 1024); mix(a / Integer.MAX_VALUE); mix(a / Integer.MIN_VALUE);
        mix(a % 1); mix(a % -1); mix(a % 2); mix(a % 10); mix(a % -10); mix(a % 1000003); mix(a % Integer.MAX_VALUE);
        mix((byte) a); mix((char) a); mix((short) a); mix((float) a); mix((double) a);
        mix(a < b); mix(a <= b); mix(a > b); mix(a >= b); mix(a == b); mix(a != b); mix(a < -32768); mix(a > 32767); mix(a >= 32768);
        mix(Math.min(a, b)); mix(Math.max(a, b)); mix(Integer.bitCount(a)); mix(Integer.reverseBytes(a));
        mix(Integer.numberOfLeadingZeros(a)); mix(Integer.numberOfTrailingZeros(a)); mix(Float.intBitsToFloat(a));
        switch (a) { case -1: mix(1); case 0: mix(2); break; case 1: case 2: mix(3); break; case 3: mix(9); case 4: mix(8); default: mix(4); }
        switch (b) { case Integer.MIN_VALUE: mix(1); break; case -7: mix(2); case 31: mix(3); break; case 64: mix(6); case 65536: mix(4); case Integer.MAX_VALUE: mix(5); }
        try { mix(a / b); mix(a % b); } catch (ArithmeticException e) { mix(1); }
    }

    static void longs(long a, long b) {
        mix(a + b); mix(a - b); mix(a * b); mix(a & b); mix(a | b); mix(a ^ b); mix(a << b); mix(a >> b); mix(a >>> b); mix(-a);
        mix(a - 5); mix(a * -3); mix(a & -16); mix(a & 0xffffffffL); mix(a << 65); mix(a >> 63); mix(a >>> 32); mix(a / 10); mix(a % -10); mix(a / -1);
        mix((int) a); mix((long) (int) a); mix((float) a); mix((double) a); mix(Long.compare(a, b)); mix(Math.multiplyHigh(a, b));
        mix(a < b); mix(a <= b); mix(a > b); mix(a >= b); mix(a == b); mix(a != b);
        mix(Long.bitCount(a)); mix(Long.reverseBytes(a)); mix(Long.numberOfLeadingZeros(a)); mix(Long.numberOfTrailingZeros(a));
        mix(BigInteger.valueOf(a).pow(9).multiply(BigInteger.valueOf(b).pow(50)).hashCode());
        try { mix(a / b); mix(a % b); } catch (ArithmeticException e) { mix(1); }
    }

    static void floats(float a, float b) {
        mix(a + b); mix(a - b); mix(a * b); mix(a / b); mix(a % b); mix(-a); mix((int) a); mix((long) a);
        mix(a < b); mix(a <= b); mix(a > b); mix(a >= b); mix(a == b); mix(a != b); mix(!(a < b)); mix(!(a <= b)); mix(!(a > b)); mix(!(a >= b));
    }

    static void doubles(double a, double b) {
        mix(a + b); mix(a - b); mix(a * b); mix(a / b); mix(a % b); mix(-a); mix((int) a); mix((long) a); mix((float) a);
        mix(a < b); mix(a <= b); mix(a > b); mix(a >= b); mix(a == b); mix(a != b); mix(!(a < b)); mix(!(a <= b)); mix(!(a > b)); mix(!(a >= b));
        mix(Math.sqrt(a)); mix(Math.abs(a)); mix(Math.floor(a)); mix(Math.ceil(a)); mix(Math.rint(a)); mix(Math.fma(a, b, 1));
        mix((float) Math.pow(a, b)); mix((float) Math.log(a)); mix((float) Math.exp(a)); mix((float) Math.sin(a));
    }

    /** The stack shuffles that javac emits for compound assignments, over one- and two-slot values. */
    static void shuffles(long a, int i) {
        long[] longs = {a, 2};
        int[] ints = {i, 3};
        long[][] nested = {longs};
        int k = 0;
        mix(longs[k++]++ + (longs[k] += longs[--k]) + (ints[k] = ints[++k]--) + (nested[0][k] <<= i) + (a += i += k) * (i = k) + i + a);
        mix(Arrays.hashCode(longs) + Arrays.hashCode(ints));
    }

    static void report(String name) {
        System.out.println(name + " " + hash);
        hash = 0;
    }

    public static void main(String[] args) {
        for (long a : LONGS) for (long b : LONGS) ints((int) a, (int) b);
        report("int");
        for (long a : LONGS) for (long b : LONGS) longs(a, b);
        report("long");
        for (int round = 0; round < 2; round++) for (double a : DOUBLES) for (double b : DOUBLES) floats((float) a, (float) b);
        report("float");
        for (int round = 0; round < 2; round++) for (double a : DOUBLES) for (double b : DOUBLES) doubles(a, b);
        report("double");
        for (long a : LONGS) for (long b : LONGS) shuffles(a, (int) b);
        report("shuffles");
        Random random = new Random(7);
        for (int i = 0; i < 20000; i++) ints(random.nextInt(), random.nextInt() >> random.nextInt(32));
        report("random");
    }
}
