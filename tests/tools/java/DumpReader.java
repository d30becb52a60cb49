import java.io.File;
import java.util.*;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Reads a heap dump with VisualVM's library. Arguments: the file, and the class whose `chain` to describe. */
public class DumpReader {
    public static void main(String[] args) throws Exception {
        Heap heap = HeapFactory.createHeap(new File(args[0]));
        JavaClass owner = heap.getJavaClassByName(args[1]), node = heap.getJavaClassByName(args[1] + "$Node");
        Instance first = (Instance) owner.getValueOfStaticField("chain"), last = first;
        while (last.getValueOfField("next") != null) last = (Instance) last.getValueOfField("next");
        System.out.println("nodes " + node.getInstancesCount() + ", first " + first.getValueOfField("number") + " with "
                           + ((PrimitiveArrayInstance) first.getValueOfField("payload")).getValues());
        int links = 0;
        for (Instance at = last; at.getJavaClass().equals(node); at = at.getNearestGCRootPointer()) links++;
        System.out.println("rooted through " + links + ", ratio " + owner.getValueOfStaticField("ratio"));

        Set<String> found = new TreeSet<>();
        for (Object each : heap.getGCRoots()) {
            if (!(each instanceof JavaFrameGCRoot root) || root.getFrameNumber() < 0) continue;
            StackTraceElement[] trace = root.getThreadGCRoot().getStackTrace();
            StackTraceElement frame = trace[root.getFrameNumber()];
            if (frame.getMethodName().equals("hoard"))
                found.add(frame + " holds " + root.getInstance().getJavaClass().getName() + " under " + trace[0].getClassName());
        }
        found.forEach(System.out::println);
    }
}
