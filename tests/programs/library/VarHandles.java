// stress: 1009
import static support.Show.*;

import java.lang.invoke.*;
import java.lang.invoke.VarHandle.AccessMode;
import java.nio.*;
import java.util.*;

/** Every access mode, on fields, statics, array elements and views of bytes. */
public class VarHandles {
    static long total = 3;
    static final Object FIXED = "fixed";
    short small = 3;
    String text = "a";

    static void allModes(String label, VarHandle handle, Object value, Object... coordinates) {
        for (AccessMode mode : AccessMode.values()) {
            if (mode.methodName().startsWith("weak")) continue; // may fail for no reason
            List<Object> arguments = new ArrayList<>(List.of(coordinates));
            while (arguments.size() < handle.accessModeType(mode).parameterCount()) arguments.add(value);
            show(label + " " + mode.methodName(), () -> handle.toMethodHandle(mode).invokeWithArguments(arguments));
        }
    }

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandles target = new VarHandles();
        VarHandle small = lookup.findVarHandle(VarHandles.class, "small", short.class);
        VarHandle text = lookup.findVarHandle(VarHandles.class, "text", String.class);
        VarHandle total = lookup.findStaticVarHandle(VarHandles.class, "total", long.class);
        VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class);
        VarHandle view = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        allModes("short", small, (short) -6, target);
        allModes("string", text, "b", target);
        allModes("static", total, 1L << 35);
        allModes("double", MethodHandles.arrayElementVarHandle(double[].class), 1.25, new double[2], 1);
        allModes("view", view, 0x01020304, ByteBuffer.allocateDirect(8), 4);
        show("exact", () -> (long) total.getAndAdd(1L));
        show("converted", () -> (double) small.getAndSet(target, (byte) 1));
        show("swap", () -> text.compareAndSet(target, "b", "c") + target.text);
        show("null receiver", () -> text.get((VarHandles) null));
        show("wrong receiver", () -> text.get("text"));
        show("wrong type", () -> (boolean) total.get());
        show("strict", () -> (Object) total.withInvokeExactBehavior().get());
        attempt("final", () -> lookup.findStaticVarHandle(VarHandles.class, "FIXED", Object.class).set("x"));
        attempt("store check", () -> objects.setVolatile(new String[1], 0, 1));
        show("bounds", () -> objects.getAcquire(new Object[1], 1));
        show("misaligned", () -> view.getVolatile(ByteBuffer.allocateDirect(8), 1));
        VarHandle.fullFence();
    }
}
