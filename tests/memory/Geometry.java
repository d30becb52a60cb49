import java.lang.management.*;
import java.lang.reflect.Field;
import java.util.TreeMap;
import sun.misc.Unsafe;

/** Prints the heap's sizes, and how many young collections move an object before it stays put in old. */
public class Geometry {
    static final GarbageCollectorMXBean YOUNG = ManagementFactory.getGarbageCollectorMXBeans().get(0);
    static Object garbage;

    public static void main(String[] args) throws Exception {
        var sizes = new TreeMap<String, String>();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            MemoryUsage usage = pool.getUsage();
            if (pool.getType() == MemoryType.HEAP) sizes.put(pool.getName(), usage.getInit() + ".." + usage.getMax());
        }
        System.out.println(sizes + " " + Runtime.getRuntime().maxMemory());
        System.out.println("moves: " + movesOfANewObject());
    }

    static int movesOfANewObject() throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        Object[] holder = new Object[1];
        for (int age = 0; age <= 16; age++) collectYoung(); // so that old has room for all that start-up left
        unsafe.getInt(holder, Unsafe.ARRAY_OBJECT_BASE_OFFSET);
        System.gc();
        collectYoung();
        holder[0] = new Object();
        int moves = 0;
        for (int address = 0; moves < 20; moves++) {
            address = unsafe.getInt(holder, Unsafe.ARRAY_OBJECT_BASE_OFFSET);
            collectYoung();
            if (address == unsafe.getInt(holder, Unsafe.ARRAY_OBJECT_BASE_OFFSET)) break;
        }
        return moves;
    }

    static void collectYoung() {
        for (long before = YOUNG.getCollectionCount(); YOUNG.getCollectionCount() == before;) garbage = new byte[4096];
    }
}
