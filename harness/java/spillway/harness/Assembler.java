package spillway.harness;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Assembles jasm with AsmTools, by reflection, since only the cases that use it need it installed. */
final class Assembler {
    private static final String JASM = "org.openjdk.asmtools.jasm.";
    private static final Pattern CLASS_NAME = Pattern.compile("(?m)^[\\w \\t]*\\b(?:class|interface)\\s+(?:[\\w$]+/)*([\\w$]+)");
    /** AsmTools gives a place as "FILE:LINE: message", or as "FILE: [LINE, OFFSET]" when it gives up. */
    private static final Pattern PLACE = Pattern.compile("\\.jasm(?::| ?\\(|: \\[) *(\\d+)\\S* *(?:Error: )?(.*)");

    private Assembler() {}

    /** Synchronized because AsmTools has static state. */
    static synchronized void assemble(Program program, Source source) throws IOException, ReflectiveOperationException {
        Matcher name = CLASS_NAME.matcher(source.text);
        if (source.name.isEmpty()) source.name = (name.find() ? name.group(1) : "Inline") + ".jasm";
        byte[] text = source.text.getBytes(StandardCharsets.UTF_8);
        if (climbsOut(text, source.name)) {
            program.reportMistake(source, 0, 0, 0, "a class's name cannot hold `../`, since it is also its file's");
            return;
        }
        Path file = Files.write(program.folder.resolve(source.name), text);
        StringWriter log = new StringWriter();
        Class<?> jasm = Class.forName(JASM + "Main");
        Object tool = jasm.getConstructor(PrintWriter.class, String.class).newInstance(new PrintWriter(log), "jasm");
        String[] arguments = {"-d", program.classes.toString(), file.toString()};
        boolean assembled = (Boolean) jasm.getMethod("compile", String[].class).invoke(tool, (Object) arguments);
        Files.delete(file);
        // It claims success after a failure of its own, such as the one that an unknown instruction causes.
        if (!assembled || log.toString().contains("fatal exception")) report(program, source, log.toString());
    }

    private static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    /** AsmTools writes each class wherever its name leads, and only its own parser can tell the names. */
    private static boolean climbsOut(byte[] text, String fileName) throws ReflectiveOperationException {
        Class<?> environment = Class.forName(JASM + "Environment"), version = Class.forName(JASM + "CFVersion"),
                parser = Class.forName(JASM + "Parser"), data = Class.forName(JASM + "ClassData");
        try {
            Object input = environment.getConstructor(DataInputStream.class, String.class, PrintWriter.class, boolean.class)
                    .newInstance(new DataInputStream(new ByteArrayInputStream(text)), fileName, new PrintWriter(new StringWriter()), true);
            Object parsed = open(parser.getDeclaredConstructor(environment, version)).newInstance(input, version.getConstructor().newInstance());
            open(parser.getDeclaredMethod("parseFile")).invoke(parsed);
            for (Object each : (Object[]) open(parser.getDeclaredMethod("getClassesData")).invoke(parsed)) {
                String path = "" + open(data.getDeclaredField("myClassName")).get(each) + open(data.getDeclaredField("fileExtension")).get(each);
                if (path.contains("../")) return true;
            }
            return false;
        } catch (InvocationTargetException mistake) {
            return false; // assembling meets it too, and writes nothing
        }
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
