// flags: -Xms32m -Xmx32m -XX:+UseSerialGC -Xint
// stress: 1009
import com.sun.management.*;
import java.lang.management.*;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** java.lang.management and com.sun.management, as far as their answers do not depend on timing. */
public class Beans {
    static Object kept;

    public static void main(String[] args) throws Exception {
        pools();
        alerts();
        threads();
        counters();
        flags();
        server();
        commands();
    }

    static void pools() {
        var lines = new TreeSet<String>();
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
            lines.add(List.of(pool.getName(), pool.getType(), new TreeSet<>(List.of(pool.getMemoryManagerNames())),
                    pool.isUsageThresholdSupported(), pool.isCollectionUsageThresholdSupported(),
                    pool.getCollectionUsage() == null, pool.getUsage().getUsed() <= pool.getPeakUsage().getUsed()).toString());
        for (MemoryManagerMXBean manager : ManagementFactory.getMemoryManagerMXBeans())
            lines.add(manager.getName() + new TreeSet<>(List.of(manager.getMemoryPoolNames())));
        lines.forEach(System.out::println);
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println(heap.getInit() + " " + heap.getCommitted() + " " + heap.getMax());
        kept = ByteBuffer.allocateDirect(12345);
        System.out.println(ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).get(0).getTotalCapacity() >= 12345);
    }

    static void alerts() throws Exception {
        var memoryNews = new LinkedBlockingQueue<Notification>();
        var collections = new LinkedBlockingQueue<GarbageCollectionNotificationInfo>();
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean()).addNotificationListener((n, h) -> memoryNews.add(n), null, null);
        GarbageCollectorMXBean full = ManagementFactory.getGarbageCollectorMXBeans().get(1);
        ((NotificationEmitter) full).addNotificationListener((n, h) -> {
            var info = GarbageCollectionNotificationInfo.from((CompositeData) n.getUserData());
            if (info.getGcCause().equals("System.gc()")) collections.add(info);
        }, null, null);
        MemoryPoolMXBean old = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Tenured Gen")).findAny().get();
        old.setUsageThreshold(10 << 20);
        old.setCollectionUsageThreshold(10 << 20);
        kept = new byte[12 << 20];
        System.gc();
        var types = new TreeSet<String>();
        while (types.size() < 2) types.add(memoryNews.take().getType());
        System.out.println(types + " " + old.isUsageThresholdExceeded() + " " + old.getUsageThresholdCount());
        var info = collections.take();
        System.out.println(info.getGcName() + ", " + info.getGcAction() + ", " + info.getGcInfo().get("GcThreadCount") + ", "
                + (info.getGcInfo().getMemoryUsageAfterGc().get("Tenured Gen").getUsed() > 12 << 20));
        kept = null;
        System.gc();
        GcInfo last = ((com.sun.management.GarbageCollectorMXBean) full).getLastGcInfo();
        System.out.println((last.getId() > info.getGcInfo().getId()) + " " + (old.getCollectionUsage().getUsed() < 10 << 20)
                + " " + (old.getPeakUsage().getUsed() > 12 << 20));
        old.resetPeakUsage();
        System.out.println(old.getPeakUsage().getUsed() < 10 << 20);
    }

    /** Without parking, so that a thread is WAITING only once it is in the deadlock. */
    static void meet(Phaser both) {
        both.arrive();
        while (both.getPhase() == 0) Thread.yield();
    }

    static Thread start(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void threads() throws Exception {
        ThreadMXBean bean = ManagementFactory.getThreadMXBean();
        System.out.println(Arrays.toString(bean.findDeadlockedThreads()));
        Object monitor = new int[0];
        var lock = new ReentrantLock();
        var bothHold = new Phaser(2);
        Thread first = start("first", () -> {
            synchronized (monitor) {
                meet(bothHold);
                lock.lock();
            }
        });
        Thread second = start("second", () -> {
            lock.lock();
            meet(bothHold);
            synchronized (monitor) {
                kept = monitor;
            }
        });
        while (first.getState() != Thread.State.WAITING || second.getState() != Thread.State.BLOCKED) Thread.sleep(1);
        System.out.println(bean.findDeadlockedThreads().length + " " + Arrays.toString(bean.findMonitorDeadlockedThreads()));
        for (ThreadInfo info : bean.getThreadInfo(new long[] {first.getId(), second.getId()}, true, true)) {
            System.out.println(List.of(info.getThreadName(), info.getThreadState(), info.getLockInfo().getClassName(),
                    info.getLockOwnerName(), info.getLockedSynchronizers().length, info.getBlockedTime(), info.getStackTrace()[0].getMethodName()));
            for (MonitorInfo held : info.getLockedMonitors())
                System.out.println(held.getClassName() + " at depth " + held.getLockedStackDepth());
        }
        System.out.println(bean.getThreadInfo(1 << 30) + " " + bean.getThreadCpuTime(1 << 30) + " "
                + bean.getThreadInfo(first.getId(), 2).getStackTrace().length + " " + (bean.getCurrentThreadCpuTime() > 0) + " "
                + (bean.dumpAllThreads(true, true).length == bean.getThreadCount()));
        var extended = (com.sun.management.ThreadMXBean) bean;
        long before = extended.getCurrentThreadAllocatedBytes();
        kept = new long[1000];
        System.out.println(extended.getCurrentThreadAllocatedBytes() - before);
    }

    static class Disposable {}

    static void counters() throws Exception {
        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        byte[] bytes = Beans.class.getResourceAsStream("Beans$Disposable.class").readAllBytes();
        long unloaded = classes.getUnloadedClassCount();
        java.lang.invoke.MethodHandles.lookup().defineHiddenClass(bytes, false);
        System.gc();
        System.out.println((classes.getUnloadedClassCount() > unloaded) + " " + (classes.getLoadedClassCount() > 400));
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println((runtime.getPid() == ProcessHandle.current().pid()) + " "
                + (Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 60_000));
    }

    static void flags() {
        var bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        bean.setVMOption("HeapDumpPath", "somewhere");
        bean.setVMOption("MinHeapFreeRatio", "30");
        for (String name : List.of("MaxHeapSize", "UseSerialGC", "HeapDumpPath", "MinHeapFreeRatio", "MaxRAMPercentage"))
            System.out.println(bean.getVMOption(name));
        for (String name : List.of("NoSuchFlag", "MaxHeapSize", "MinHeapFreeRatio")) {
            try {
                bean.setVMOption(name, "101");
            } catch (IllegalArgumentException refused) {
                System.out.println(name + " refused");
            }
        }
        System.out.println(bean.getDiagnosticOptions().stream().allMatch(VMOption::isWriteable));
    }

    static void server() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : new TreeSet<>(server.queryNames(new ObjectName("java.lang:*"), null))) {
            if (name.toString().endsWith("Compilation")) continue;
            var names = Arrays.stream(server.getMBeanInfo(name).getAttributes()).map(MBeanAttributeInfo::getName).toArray(String[]::new);
            System.out.println(name + " " + server.getAttributes(name, names).size() + " of " + names.length);
        }
    }

    static void commands() throws Exception {
        var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        Object answer = ManagementFactory.getPlatformMBeanServer().invoke(commands, "threadPrint",
                new Object[] {new String[] {"-l"}}, new String[] {String[].class.getName()});
        System.out.println(answer.toString().contains("Found one Java-level deadlock"));
        var bean = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        bean.dumpHeap("beans.hprof", true);
        try {
            bean.dumpHeap("beans.hprof", false);
        } catch (java.io.IOException refused) {
            System.out.println(refused.getMessage() + " " + new java.io.File("beans.hprof").delete());
        }
    }
}
