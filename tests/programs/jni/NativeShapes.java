/** Natives whose arguments just fit the registers or a direct call, and just do not. Each weighs them by place. */
public class NativeShapes {
    static native long fourWords(byte a, char b, int c, long d);
    static native long fiveWords(byte a, char b, int c, long d, short e);
    static native float noArguments();
    static native float fourFloats(float a, double b, float c, double d);
    static native double fiveFloats(float a, double b, float c, double d, float e);
    static native double fourOfEach(int a, float b, long c, double d, boolean e, float f, int[] g, double h);
    static native double fiveWordsAndFloat(int a, int b, float c, int d, int e, long f);
    static native int wordOfFloats(float a, int b, double c);
    static native double nineFloats(float a, double b, float c, double d, float e, double f, float g, double h,
            float i);
    static native long fullStack(int a, float b, long c, double d, byte e, float f, short g, double h, int i, float j,
            long k, double l, byte m, float n, short o, double p, int q, float r, long s, double t, byte u, float v,
            short w, double x);
    static native double pastFullStack(int a, float b, long c, double d, byte e, float f, short g, double h, int i,
            float j, long k, double l, byte m, float n, short o, double p, int q, float r, long s, double t, byte u,
            float v, short w, double x, int y);

    public static void main(String[] args) {
        System.loadLibrary("NativeShapes");
        for (int i = -3; i <= 3; i++) {
            System.out.println(fourWords((byte) i, (char) i, -i, (long) i << 40) + " "
                    + fiveWords((byte) i, (char) i, -i, (long) i << 40, (short) i));
            System.out.println(noArguments() + " " + fourFloats(i, 0.5, -i, 0.25) + " " + fiveFloats(i, 0.5, -i, 0.25, 3 * i));
            System.out.println(fourOfEach(i, 1.5f, -i, 2.5, i > 0, -0.5f, new int[3 + i], i) + " "
                    + fiveWordsAndFloat(i, 2, 0.5f, -i, 4, i) + " " + wordOfFloats(i, -i, 0.5));
            System.out.println(nineFloats(i, -8, -7, -6, -5, i, -3, -2, -1));
            System.out.println(fullStack(i, -8, -7, -6, (byte) -5, i, (short) -3, -2, -1, 0, i, 2, (byte) 3, 4,
                    (short) 5, i, 7, 8, 9, 10, (byte) i, 12, (short) 13, 14));
            System.out.println(pastFullStack(i, -8, -7, -6, (byte) -5, i, (short) -3, -2, -1, 0, i, 2, (byte) 3, 4,
                    (short) 5, i, 7, 8, 9, 10, (byte) i, 12, (short) 13, 14, 15));
        }
    }
}
