import static support.Show.*;

import java.lang.reflect.Field;
import java.nio.*;
import java.util.*;
import jdk.internal.misc.Unsafe;

/** Unsafe on fields, arrays and native memory, and the buffers that are built on it. */
public class UnsafeUse {
    static final Unsafe U = Unsafe.getUnsafe();

    static class Fields {
        static Object shared = "shared";
        boolean z;
        byte b = 1;
        char c;
        short s;
        int i = 5;
        long j;
        float f;
        double d;
        Object o;

        public String toString() { return Arrays.asList(z, b, (int) c, s, i, j, f, d, o, shared).toString(); }
    }

    static class Lazy {
        static { System.out.println("Lazy is initialised"); }
    }

    static long at(String name) { return U.objectFieldOffset(Fields.class, name); }

    static void fields() throws Exception {
        Fields x = (Fields) U.allocateInstance(Fields.class);
        System.out.println(x);
        U.putBoolean(x, at("z"), true);
        U.putByteVolatile(x, at("b"), (byte) -3);
        U.putChar(x, at("c"), '\uffff');
        U.putShortRelease(x, at("s"), (short) -2);
        U.putFloat(x, at("f"), -1.5f);
        U.putDoubleVolatile(x, at("d"), 1e300);
        Field shared = Fields.class.getDeclaredField("shared");
        U.putReference(U.staticFieldBase(shared), U.staticFieldOffset(shared), new StringBuilder("young"));
        show("updates", () -> Arrays.asList(U.getByte(x, at("b")), (int) U.getChar(x, at("c")), U.getShort(x, at("s")),
                U.compareAndSetInt(x, at("i"), 0, -1), U.compareAndSetInt(x, at("i"), 0, 2), U.getAndAddInt(x, at("i"), -4),
                U.compareAndExchangeLong(x, at("j"), 0, Long.MAX_VALUE), U.getAndAddLong(x, at("j"), 1),
                U.compareAndSetReference(x, at("o"), null, "first"), U.getAndSetReference(x, at("o"), "second"),
                U.compareAndSetByte(x, at("b"), (byte) -3, (byte) 9), U.getAndBitwiseXorShort(x, at("s"), (short) 7),
                U.getAndAddDouble(x, at("d"), 1e300), U.compareAndExchangeFloat(x, at("f"), -1.5f, 2), x));
        show("missing field", () -> at("missing"));
        show("static as instance", () -> U.objectFieldOffset(shared));
        show("instance as static", () -> U.staticFieldOffset(Fields.class.getDeclaredField("i")));
    }

    static void classes() {
        for (Class<?> c : List.of(int.class, Runnable.class, Number.class, long[].class, Object[].class, Class.class)) {
            show("allocate", () -> U.allocateInstance(c));
            show("geometry", () -> U.arrayBaseOffset(c) + " " + U.arrayIndexScale(c));
        }
        System.out.println(U.shouldBeInitialized(Lazy.class));
        U.ensureClassInitialized(Lazy.class);
        System.out.println(List.of(U.shouldBeInitialized(Lazy.class), U.addressSize(), U.pageSize(), U.isBigEndian()));
        attempt("throw", () -> U.throwException(new java.io.IOException("unchecked")));
        show("define", () -> {
            byte[] bytes = UnsafeUse.class.getResourceAsStream("UnsafeUse$Lazy.class").readAllBytes();
            return U.defineClass("UnsafeUse$Lazy", bytes, 0, bytes.length, new ClassLoader() {}, null) == Lazy.class;
        });
    }

    static void memory() {
        long block = U.allocateMemory(16);
        U.setMemory(block, 16, (byte) 0x81);
        U.putLong(block + 3, 0x0102030405060708L);
        block = U.reallocateMemory(block, 4096);
        byte[] bytes = new byte[16];
        for (int size : new int[] {2, 4, 8}) {
            U.copySwapMemory(null, block, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 16, size);
            System.out.println(Arrays.toString(bytes) + U.getLongUnaligned(bytes, 17, true) + U.getShortUnaligned(bytes, 29));
        }
        U.freeMemory(block);
        show("too much", () -> U.allocateMemory(Long.MAX_VALUE / 2));
        ByteBuffer direct = ByteBuffer.allocateDirect(32);
        direct.asIntBuffer().put(new int[] {1, -2, 3, -4, 5, -6, 7, -8});
        System.out.println(direct.order(ByteOrder.LITTLE_ENDIAN).getLong(5) + " " + direct.getChar(6) / 2);
    }

    public static void main(String[] args) throws Exception {
        fields();
        classes();
        memory();
    }
}
