// stress: 20011
import java.lang.reflect.InvocationTargetException;
import java.util.*;

/**
 * Which method a call selects, in chains of four classes that differ in package and access. Each class calls its own
 * m() on an instance of the last. Only that one may be of version 50, since HotSpot crashes on some subclasses of such
 * classes. An argument of 1 tries every chain.
 */
public class Overriding {
    static final List<String> ACCESSES = List.of("none", "public", "package", "private", "package final");
    static final int LENGTH = 4, CHOICES = 2 * ACCESSES.size();

    static void tryChain(int number) throws Exception {
        List<String> names = new ArrayList<>(), lines = new ArrayList<>();
        for (int depth = 0; depth < LENGTH; depth++, number /= CHOICES) {
            String name = (number % 2 == 0 ? "p/C" : "q/C") + depth, access = ACCESSES.get(number % CHOICES / 2);
            String version = depth == LENGTH - 1 && number >= CHOICES ? "v50" : "v51";
            String parent = depth == 0 ? "java/lang/Object" : names.get(depth - 1);
            System.out.print(name + " " + version + " " + access + ", ");
            names.add(name);
            lines.add("class " + name + " " + version + " extends " + parent);
            if (!access.equals("none")) lines.add("method m ()I " + access + " : bipush " + depth + " | ireturn");
            lines.add("method call" + depth + " ()I : aload 0 | invokevirtual " + name + " m ()I | ireturn");
        }
        System.out.println(selections(Scenarios.quietLoaderOf(lines), names.get(LENGTH - 1).replace('/', '.')));
    }

    static List<Object> selections(ClassLoader loader, String name) throws Exception {
        Object receiver;
        try {
            receiver = loader.loadClass(name).getConstructor().newInstance();
        } catch (LinkageError refused) {
            return List.of(refused);
        }
        List<Object> selected = new ArrayList<>();
        for (int depth = 0; depth < LENGTH; depth++) {
            try {
                selected.add(receiver.getClass().getMethod("call" + depth).invoke(receiver));
            } catch (InvocationTargetException failed) {
                selected.add(failed.getCause().getClass().getSimpleName());
            }
        }
        return selected;
    }

    public static void main(String[] args) throws Exception {
        int step = args.length > 0 ? Integer.parseInt(args[0]) : 47;
        for (int number = 0; number < 2 * Math.pow(CHOICES, LENGTH); number += step) tryChain(number);
    }
}
