/** What the classes of RandomPrograms extend: a field, a static and an array of each type, and the checksum. */
public abstract class Node implements Face {
    public static final int LENGTH = 8;
    public static long sum;
    public static int failures;

    public boolean fieldZ;
    public byte fieldB;
    public char fieldC;
    public short fieldS;
    public int fieldI;
    public long fieldJ;
    public float fieldF;
    public double fieldD;
    public Node fieldN = this;

    public static boolean staticZ, arrayZ[] = new boolean[LENGTH];
    public static byte staticB, arrayB[] = new byte[LENGTH];
    public static char staticC, arrayC[] = new char[LENGTH];
    public static short staticS, arrayS[] = new short[LENGTH];
    public static int staticI, arrayI[] = new int[LENGTH];
    public static long staticJ, arrayJ[] = new long[LENGTH];
    public static float staticF, arrayF[] = new float[LENGTH];
    public static double staticD, arrayD[] = new double[LENGTH];
    public static Node staticN, arrayN[] = new Node[LENGTH];

    public Node(int i) { fieldI = i; }

    public abstract long virtual(int i, long j);
    public abstract long run(int i, long j, float f, double d, Node n);

    /** So that no seed depends on those before it. */
    static void reset() {
        sum = staticJ = failures = staticI = staticC = 0;
        staticD = staticF = staticS = staticB = 0;
        staticZ = false;
        for (int i = 0; i < LENGTH; i++) {
            arrayZ[i] = false;
            arrayD[i] = arrayF[i] = arrayJ[i] = arrayI[i] = arrayS[i] = arrayB[i] = (byte) (arrayC[i] = (char) i);
        }
    }

    public static void mix(int i) { sum = sum * 31 + i; }
    public static void mix(long j) { sum = sum * 37 + j; }
    public static void mix(float f) { mix(Float.floatToIntBits(f)); }
    public static void mix(double d) { mix(Double.doubleToLongBits(d)); }
    public static void mix(Node n) { mix(n == null ? -1 : n.fieldI + n.fieldJ); }

    public static void mix(RuntimeException e) {
        failures++;
        mix(e.getClass().getName().hashCode());
    }
}
