// stress: 1009
import java.lang.invoke.*;
import java.util.*;
import jdk.internal.org.objectweb.asm.*;

/** NullPointerException says what was null, with and without the names of local variables. */
public class NullMessages {
    public static class Cases {
        static Cases shared;
        static int[][][][][][][] deep = new int[1][1][1][1][1][1][];
        static int zero;
        Cases next;
        long wide;
        int index;
        Cases[] array;

        static Cases none(String a, Object[] b, StringBuilder c, List<?> d, long e) { return null; }
        static int index() { return 0; }
        static Cases ring() {
            Cases first = new Cases(), last = first;
            for (int i = 0; i < 6; i++) last = last.next = new Cases();
            return first;
        }
        private void hidden(double a, int b) {}

        public void readField(long a, Cases c) { a = c.wide; }
        public void writeField(long a, Cases c) { c.wide = a; }
        public void ofThis(long a, Cases c) { next.index++; }
        public void ofStatic(long a, Cases c) { shared.hidden(1, 2); }
        public void ofResult(long a, Cases c) { none(null, null, null, null, 1).toString(); }
        public void longChain(long a, Cases c) { ring().next.next.next.next.next.next.next.index = 1; }
        public void shortChain(long a, Cases c) { ring().array[0] = null; }
        public void deepArray(long a, Cases c) { deep[0][0][0][0][0][0][0] = 1; }
        public void constantIndex(long a, Cases c) { Cases[][] x = new Cases[200][400]; x[100][300].index = 1; }
        public void fieldIndex(long a, Cases c) { Cases[][] x = new Cases[1][1]; x[zero][index].index = 1; }
        public void callIndex(long a, Cases c) { Cases[] x = new Cases[1]; x[index()].index = 1; }
        public void sumIndex(long a, Cases c) { Cases[] x = new Cases[2]; x[index + 1].index = 1; }
        public void arrayIndex(long a, Cases c) { int[] i = {0}; Cases[] x = {c}; x[i[i[0]]].index = 1; }
        public void deepIndex(long a, Cases c) { int[] i = {0}; Cases[] x = {c}; x[i[i[i[i[i[i[0]]]]]]].index = 1; }
        public void chainIndex(long a, Cases c) { Cases[] x = {c}; x[ring().next.next.next.index].index = 1; }
        public void ofNewObject(long a, Cases c) { new Cases().next.index = 1; }
        public void ofNewArray(long a, Cases c) { (new Cases[1])[0].index = 1; }
        public void ofNull(long a, Cases c) { ((Cases) null).index = 1; }
        public void ofCast(long a, Cases c) { Object o = c; ((String) o).length(); }
        public void ofChoice(long a, Cases c) { (a > 0 ? c : next).index = 1; }
        public void ofAssignment(long a, Cases c) { (next = c).index = 1; }
        public void reassigned(long a, Cases c) { c = next; c.index = 1; }
        public void maybeReassigned(long a, Cases c) { if (a > 5) c = next; c.index = 1; }
        public void reassignedLater(long a, Cases c) { while (a++ < 5) c = c.next; }
        public void inHandler(long a, Cases c) { try { c = next; a /= zero; } catch (Exception e) { c.index = 1; } }
        public void inSwitch(long a, Cases c) { switch (index) { case 0: c.index = 1; case 1: c = null; } }
        public void ofInterface(long a, Cases c) { Map<String, String> m = null; m.put("", ""); }
        public void ofArrayClone(long a, Cases c) { array.clone(); }
        public void unboxed(long a, Cases c) { Integer i = null; index = i; }
        public void length(long a, Cases c) { index = array.length; }
        public void thrown(long a, Cases c) { Error e = null; throw e; }
        public void locked(long a, Cases c) { synchronized (c) { index++; } }
        public void bytes(long a, Cases c) { boolean[] x = null; x[0] = true; }
        public void chars(long a, Cases c) { char[] x = null; index = x[0]; }
        public void doubles(long a, Cases c) { double[] x = null; x[0] = a; }
        public void longs(long a, Cases c) { long[] x = null; x[0]++; }
        public void inLambda(long a, Cases c) { ((Runnable) () -> c.index++).run(); }
        public void inReference(long a, Cases c) { ((java.util.function.Consumer<Cases>) Cases::toString).accept(c); }
        public void ofHandle(long a, Cases c) throws Throwable { MethodHandle h = null; h.invokeExact(a, ""); }
        public void byHand(long a, Cases c) { throw new NullPointerException(); }
        public void byReflection(long a, Cases c) throws Exception {
            throw NullPointerException.class.getConstructor().newInstance();
        }
        public void inNative(long a, Cases c) { System.arraycopy(c, 0, c, 0, 0); }
        public void inLibrary(long a, Cases c) { "".contains(null); }
        public void refilled(long a, Cases c) throws Throwable {
            try { c.index = 1; } catch (NullPointerException e) { throw e.fillInStackTrace(); }
        }
    }

    static Class<?> withoutDebugTables() throws Exception {
        ClassWriter writer = new ClassWriter(0);
        byte[] original = NullMessages.class.getResourceAsStream("NullMessages$Cases.class").readAllBytes();
        new ClassReader(original).accept(writer, ClassReader.SKIP_DEBUG);
        byte[] file = writer.toByteArray();
        return new ClassLoader() {
            final Class<?> defined = defineClass(null, file, 0, file.length);
        }.defined;
    }

    static void run(Class<?> cases) throws Exception {
        java.lang.reflect.Method[] methods = cases.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(java.lang.reflect.Method::getName));
        for (java.lang.reflect.Method method : methods) {
            if (!java.lang.reflect.Modifier.isPublic(method.getModifiers())) continue;
            try {
                method.invoke(cases.getConstructor().newInstance(), 1L, null);
                throw new AssertionError(method);
            } catch (java.lang.reflect.InvocationTargetException e) {
                System.out.println(method.getName() + ": " + e.getCause());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        run(Cases.class);
        run(withoutDebugTables());
    }
}
