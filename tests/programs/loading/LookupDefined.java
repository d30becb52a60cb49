// stress: 5003
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.util.*;

/** Hidden classes, and classes of the application's own loader, are checked like any others. */
public class LookupDefined {
    static void run(String title, boolean hidden, String... lines) throws ReflectiveOperationException {
        System.out.println(title);
        byte[] file = Assembler.assemble(List.of(lines));
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            Class<?> defined = hidden ? lookup.defineHiddenClass(file, true).lookupClass() : lookup.defineClass(file);
            defined.getMethod("f").invoke(null);
        } catch (InvocationTargetException e) {
            Scenarios.show(e.getCause().getClass());
        } catch (LinkageError e) {
            Scenarios.showFailure(e);
        }
    }

    static String f(String code) {
        return "method f ()V static : " + code + " | say done | return";
    }

    public static void main(String[] args) throws Exception {
        run("an old hidden class", true, "class H v49", f("make H | invokevirtual H hashCode ()I"));
        run("a bad hidden class", true, "class H raw", f("pop"));
        run("a hidden class in a descriptor", true, "class H", "method g (LH;)V static : return",
                f("make H | invokestatic H g (LH;)V"));
        run("a hidden class named as its superclass", true, "class LookupDefined extends LookupDefined", f("nop"));
        run("a hidden class named as its interface", true, "class Scenarios implements Scenarios", f("nop"));
        run("a name that old classes may not have", false, "class A-1 v48", f("nop"));
        run("a name that none may have", false, "class A", f("ldc class a;b"));
        run("an old class with a secret", false, "class Old v48", "field x I private static", f("nop"));
        run("another that wants it", false, "class Spy v48", f("getstatic Old x I"));
        run("a second definition", false, "class Old", f("nop"));
        run("255 dimensions", false, "class Deep", f("iconst_0 | anewarray " + "[".repeat(254) + "I"));
        run("256 dimensions", false, "class Deeper", f("iconst_0 | anewarray " + "[".repeat(255) + "I"));
        run("a call site with too many arguments", false, "class Wide",
                f("repeat 600 iconst_0 | invokedynamic g (" + "I".repeat(600) + ")V invokestatic Wide f ()V"));

        List<String> crowded = new ArrayList<>(List.of("class Crowded"));
        for (int i = 0; i < 9000; i++) crowded.add("field s" + i + " J static");
        crowded.add(f("lconst_1 | putstatic Crowded s8999 J | getstatic Crowded s8999 J | l2i | showint"));
        run("more than 64 KB of static fields", false, crowded.toArray(new String[0]));
    }
}
