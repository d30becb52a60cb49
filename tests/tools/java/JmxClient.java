import com.sun.tools.attach.VirtualMachine;
import java.lang.management.*;
import javax.management.*;
import javax.management.remote.*;

/** Connects to a process as jconsole does, and reads its memory pools and deadlocks. */
public class JmxClient {
    public static void main(String[] args) throws Exception {
        VirtualMachine vm = VirtualMachine.attach(args[0]);
        System.out.println("runs " + vm.getSystemProperties().getProperty("sun.java.command"));
        try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(vm.startLocalManagementAgent()))) {
            MBeanServerConnection beans = connector.getMBeanServerConnection();
            ManagementFactory.getPlatformMXBean(beans, MemoryMXBean.class).gc();
            for (MemoryPoolMXBean pool : ManagementFactory.getPlatformMXBeans(beans, MemoryPoolMXBean.class))
                System.out.println(pool.getName() + " uses " + pool.getUsage().getUsed());
            ThreadMXBean threads = ManagementFactory.getPlatformMXBean(beans, ThreadMXBean.class);
            System.out.println("deadlocked: " + threads.findDeadlockedThreads().length);
        }
    }
}
