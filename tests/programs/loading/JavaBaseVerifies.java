// flags: -Xverify:all
// stress: 0
import java.lang.module.ModuleFinder;
import java.util.List;

/** Every class of java.base passes the format check and the verifier. */
public class JavaBaseVerifies {
    public static void main(String[] args) throws Exception {
        List<String> files = ModuleFinder.ofSystem().find("java.base").orElseThrow().open().list().toList();
        int linked = 0;
        for (String file : files) {
            if (!file.endsWith(".class") || file.equals("module-info.class")) continue;
            // Asking for members links the class without initialising it.
            Class.forName(file.substring(0, file.length() - 6).replace('/', '.'), false, null).getConstructors();
            linked++;
        }
        System.out.println(linked + " classes are linked");
    }
}
