package spillway.harness;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Assembles jasm with AsmTools, by reflection, since only the cases that use it need it installed. */
final class Assembler {
    private static final Pattern CLASS_NAME = Pattern.compile("(?m)^[\\w \\t]*\\b(?:class|interface)\\s+(?:[\\w$]+/)*([\\w$]+)");
    /** AsmTools gives a place as "FILE:LINE: message", or as "FILE: [LINE, OFFSET]" when it gives up. */
    private static final Pattern PLACE = Pattern.compile("\\.jasm(?::| ?\\(|: \\[) *(\\d+)\\S* *(?:Error: )?(.*)");

    private Assembler() {}

    /** Synchronized because AsmTools has static state. */
    static synchronized void assemble(Program program, Source source) throws IOException, ReflectiveOperationException {
        Matcher name = CLASS_NAME.matcher(source.text);
        if (source.name.isEmpty()) source.name = (name.find() ? name.group(1) : "Inline") + ".jasm";
        Path file = Files.write(program.folder.resolve(source.name), source.text.getBytes(StandardCharsets.UTF_8));
        StringWriter log = new StringWriter();
        Class<?> jasm = Class.forName("org.openjdk.asmtools.jasm.Main");
        Object tool = jasm.getConstructor(PrintWriter.class, String.class).newInstance(new PrintWriter(log), "jasm");
        String[] arguments = {"-d", program.classes.toString(), file.toString()};
        boolean assembled = (Boolean) jasm.getMethod("compile", String[].class).invoke(tool, (Object) arguments);
        Files.delete(file);
        // It claims success after a failure of its own, such as the one that an unknown instruction causes.
        if (!assembled || log.toString().contains("fatal exception")) report(program, source, log.toString());
    }

    private static void report(Program program, Source source, String log) {
        Matcher place = PLACE.matcher(log);
        boolean placed = place.find();
        String message = placed && !place.group(2).endsWith("]") ? place.group(2) : "AsmTools cannot assemble this";
        int line = placed ? Integer.parseInt(place.group(1)) : 0;
        String[] lines = source.text.split("\n");
        String text = line > 0 && line <= lines.length ? lines[line - 1] : "";
        program.reportMistake(source, line, 1 + text.indexOf(text.trim()), text.trim().length(), message);
    }
}
