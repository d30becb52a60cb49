import com.sun.tools.attach.VirtualMachine;
import java.lang.instrument.Instrumentation;

/** A Java agent, which shares its powers. As a program, it loads itself into a process: the arguments are that process and its own jar. */
public class Greeter {
    public static void premain(String how, Instrumentation vm) {
        System.out.println("agent " + how + ", may retransform: " + vm.isRetransformClassesSupported());
        System.getProperties().put("instrumentation", vm);
    }

    public static void agentmain(String how, Instrumentation vm) { premain(how, vm); }

    public static void main(String[] args) throws Exception { VirtualMachine.attach(args[0]).loadAgent(args[1], "attached"); }
}
