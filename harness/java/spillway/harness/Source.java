package spillway.harness;

import java.net.URI;
import java.nio.file.Paths;
import java.util.Iterator;
import javax.tools.SimpleJavaFileObject;

/** The text of one source. An inline one has no name until it has been parsed. */
final class Source extends SimpleJavaFileObject {
    final boolean assembly;
    final String text;
    String name;

    /** Reads the language, the name or nothing, and the text. */
    Source(Iterator<String> fields) {
        super(URI.create("source:/"), Kind.SOURCE);
        assembly = fields.next().equals("jasm");
        name = fields.next();
        text = fields.next().replaceFirst("^\uFEFF", "");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** javac takes the SourceFile attribute from this. */
    @Override
    public URI toUri() {
        return Paths.get("/", name.isEmpty() ? "Inline.java" : name).toUri();
    }

    /** A public class may be in a file of any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && (!simpleName.endsWith("-info") || name.equals(simpleName + ".java"));
    }
}
