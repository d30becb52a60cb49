package spillway.harness;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Stands in for the agent on a JVM without JVMTI: runs a program, and writes the agent's events for the errors that end
 * its threads. Its arguments are the events file, the main class, and the program's own.
 */
public final class Witness implements Thread.UncaughtExceptionHandler {
    private static final int MOST_CAUSES = 10_000;
    private static final String NO_REGION = ",\"region\":\"none\",\"evidence\":\"constructed\"";
    private static final List<String> ALLOCATORS =
            Arrays.asList("java.nio.Bits", "java.lang.Thread", "jdk.internal.misc.Unsafe", "sun.misc.Unsafe");

    private final Thread mainThread = Thread.currentThread();
    private final OutputStream events;
    /** Given up when a thread dies, so that a full heap has room for the report. */
    private byte[] reserve = new byte[1 << 20];
    private boolean errorSeen;

    private Witness(OutputStream events) {
        this.events = events;
    }

    public static void main(String[] args) throws Throwable {
        Witness witness = new Witness(new FileOutputStream(args[0], true));
        // Loads the classes that a report needs, while there is room for them.
        errorFields(witness.mainThread, new OutOfMemoryError("\n"));
        witness.write("started", "");
        Thread.setDefaultUncaughtExceptionHandler(witness);
        Method main = Class.forName(args[1], false, ClassLoader.getSystemClassLoader()).getMethod("main", String[].class);
        main.setAccessible(true);
        witness.write("main", "");
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable thrown) {
        reserve = null;
        try {
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            thrown.printStackTrace();
        } finally {
            record(thread, thrown);
        }
    }

    private void record(Thread thread, Throwable thrown) {
        Throwable error = errorSeen ? null : memoryErrorBehind(thrown);
        if (error != null) {
            errorSeen = true;
            write("error", errorFields(thread, error));
        }
        write("uncaught",
              fields(thread, thrown) + ",\"main\":" + (thread == mainThread) + ",\"case_error\":" + (error == thrown)
                      + ",\"assertion\":" + (thrown instanceof AssertionError));
    }

    private static Throwable memoryErrorBehind(Throwable thrown) {
        for (int i = 0; thrown != null && i < MOST_CAUSES; i++, thrown = thrown.getCause()) {
            if (thrown instanceof OutOfMemoryError || thrown instanceof StackOverflowError) return thrown;
        }
        return null;
    }

    private static String fields(Thread thread, Throwable thrown) {
        return ",\"class\":" + quote(thrown.getClass().getName()) + ",\"message\":" + quote(thrown.getMessage())
                + ",\"thread\":" + quote(thread.getName());
    }

    private static String errorFields(Thread thread, Throwable error) {
        StringBuilder frames = new StringBuilder();
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getClassName().equals(Witness.class.getName())) continue;
            String place = "(" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            frames.append(frames.length() == 0 ? "" : ",");
            frames.append(quote(frame.getClassName() + "." + frame.getMethodName() + place));
        }
        String origin = wasConstructed(error) && !comesFromAnAllocator(error) ? NO_REGION : "";
        return fields(thread, error) + origin + ",\"overflow\":" + (error instanceof StackOverflowError)
                + ",\"frames\":[" + frames + "]";
    }

    /** A JVM that is out of room runs no constructor, and so its errors ignore suppressed ones. This changes the error. */
    private static boolean wasConstructed(Throwable error) {
        error.addSuppressed(new Throwable());
        return error.getSuppressed().length > 0;
    }

    /** The class library constructs the errors of direct memory, native memory and threads. */
    private static boolean comesFromAnAllocator(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        return frames.length > 0 && ALLOCATORS.contains(frames[0].getClassName());
    }

    private static String quote(String text) {
        if (text == null) return "null";
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') quoted.append('\\');
            quoted.append(c < ' ' ? ' ' : c);
        }
        return quoted.append('"').toString();
    }

    private void write(String event, String fields) {
        try {
            events.write(("{\"event\":\"" + event + "\"" + fields + "}\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException lost) {
            lost.printStackTrace();
            Runtime.getRuntime().halt(125); // An error that went unrecorded must not let the case pass.
        }
    }
}
