package spillway.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** One program of a batch. It is compiled into FOLDER/classes, and described in FOLDER/manifest. */
final class Program implements Callable<List<String>> {
    final Path folder;
    final Path classes;
    final String classpath;
    final String release;
    private final List<Source> sources = new ArrayList<>();
    private final List<String> mistakes = new ArrayList<>();

    /** Reads the folder, the class path, the release or nothing, the number of sources, and each source. */
    Program(Iterator<String> fields) {
        folder = Paths.get(fields.next());
        classes = folder.resolve("classes");
        classpath = fields.next();
        release = fields.next();
        for (int count = Integer.parseInt(fields.next()); count > 0; count--) sources.add(new Source(fields));
    }

    /** Gives the mistakes. Assembly goes first, so that Java can refer to it. */
    @Override
    public List<String> call() throws IOException, ReflectiveOperationException {
        Files.createDirectories(classes);
        List<Source> java = new ArrayList<>();
        for (Source source : sources) {
            if (source.assembly) Assembler.assemble(this, source);
            else java.add(source);
        }
        if (mistakes.isEmpty() && !java.isEmpty()) Javac.compile(this, java);
        if (mistakes.isEmpty()) writeManifest();
        return mistakes;
    }

    /** A line of 0 is no line. */
    void reportMistake(Object source, long line, long column, long width, String message) {
        int index = Math.max(0, sources.indexOf(source));
        mistakes.add(index + "\t" + line + "\t" + column + "\t" + width + "\t" + message.replaceAll("\\s*\\R\\s*", "\t"));
    }

    private void writeManifest() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Source source : sources) lines.add("source " + source.name);
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : (Iterable<Path>) files.sorted()::iterator) {
                String name = classes.relativize(file).toString();
                if (name.endsWith(".class") && ClassFile.hasMain(Files.readAllBytes(file))) {
                    lines.add("main " + name.substring(0, name.lastIndexOf('.')).replace('/', '.'));
                }
            }
        }
        Files.write(folder.resolve("manifest"), lines);
    }
}
