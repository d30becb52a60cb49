import java.lang.management.ManagementFactory;

/** Prints what the command line has made of the VM. */
public class Settings {
    public static void main(String[] args) {
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
        System.out.println(System.getProperty("colour") + " " + Runtime.getRuntime().maxMemory());
        System.out.println(Settings.class.desiredAssertionStatus() + " " + String.class.desiredAssertionStatus());
    }
}
