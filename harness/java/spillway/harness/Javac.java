package spillway.harness;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles the Java sources of a program with the compiler of this JDK. */
final class Javac {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    /** A file manager holds an index of the class library, which is worth keeping from one program to the next. */
    private static final ThreadLocal<StandardJavaFileManager> FILES =
            ThreadLocal.withInitial(() -> COMPILER.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8));

    private Javac() {}

    static void compile(Program program, List<Source> sources) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavacTask task =
                (JavacTask) COMPILER.getTask(null, filesFor(program), diagnostics, options(program), null, sources);
        Iterator<Source> inOrder = sources.iterator();
        for (CompilationUnitTree unit : task.parse()) {
            Source source = inOrder.next();
            if (source.name.isEmpty()) source.name = leadingClass(unit) + ".java";
        }
        if (report(program, diagnostics)) return;
        task.generate();
        report(program, diagnostics);
    }

    /** Not through options, which JDK 8 reads only for a file manager's first task. */
    private static StandardJavaFileManager filesFor(Program program) throws IOException {
        List<File> classpath = new ArrayList<>();
        for (String entry : (program.classes + ":" + program.classpath).split(":")) classpath.add(new File(entry));
        StandardJavaFileManager files = FILES.get();
        files.setLocation(StandardLocation.CLASS_OUTPUT, classpath.subList(0, 1));
        files.setLocation(StandardLocation.CLASS_PATH, classpath);
        files.setLocation(StandardLocation.SOURCE_PATH, Collections.emptyList());
        return files;
    }

    private static List<String> options(Program program) {
        List<String> options = new ArrayList<>(Arrays.asList("-g", "-proc:none", "-nowarn"));
        if (!program.release.isEmpty()) options.addAll(Arrays.asList("--release", program.release));
        return options;
    }

    /** The public class, or else one with a main method, or else the first. */
    private static String leadingClass(CompilationUnitTree unit) {
        String name = "Inline";
        int bestRank = -1;
        for (Tree declaration : unit.getTypeDecls()) {
            if (!(declaration instanceof ClassTree)) continue;
            ClassTree type = (ClassTree) declaration;
            int rank = (type.getModifiers().getFlags().contains(Modifier.PUBLIC) ? 2 : 0) + (hasMain(type) ? 1 : 0);
            if (rank > bestRank) {
                bestRank = rank;
                name = type.getSimpleName().toString();
            }
        }
        return name;
    }

    private static boolean hasMain(ClassTree type) {
        return type.getMembers().stream()
                .anyMatch(member -> member instanceof MethodTree && ((MethodTree) member).getName().contentEquals("main"));
    }

    private static boolean report(Program program, DiagnosticCollector<JavaFileObject> diagnostics) throws IOException {
        boolean any = false;
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() != Diagnostic.Kind.ERROR) continue;
            String message = diagnostic.getMessage(Locale.ROOT);
            if (diagnostic.getCode().equals("compiler.err.class.cant.write")) throw new IOException(message);
            long width = Math.max(1, diagnostic.getEndPosition() - diagnostic.getPosition());
            long line = Math.max(0, diagnostic.getLineNumber());
            program.reportMistake(diagnostic.getSource(), line, column(diagnostic), width, message);
            any = true;
        }
        return any;
    }

    /** In characters; javac's own column counts a tab as up to eight. */
    private static long column(Diagnostic<? extends JavaFileObject> diagnostic) {
        if (!(diagnostic.getSource() instanceof Source) || diagnostic.getPosition() < 0) return 1;
        String text = ((Source) diagnostic.getSource()).text;
        int position = Math.min((int) diagnostic.getPosition(), text.length());
        return 1 + text.codePointCount(text.lastIndexOf('\n', position - 1) + 1, position);
    }
}
