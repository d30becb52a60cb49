package spillway.harness;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Compiles many programs in one process, each apart from the rest, for harness/compile/javac.c. Its arguments are a
 * request file and a number of threads.
 *
 * <p>The request is a series of NUL-ended fields, which {@link Program} reads. For each mistake, one line goes to
 * standard output: the program's index, the source's index, the line, the column, the width and the lines of the
 * message, parted by tabs.
 */
public final class Batch {
    private Batch() {}

    public static void main(String[] args) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(Integer.parseInt(args[1]));
        try {
            List<Future<List<String>>> outcomes = new ArrayList<>();
            for (Iterator<String> fields = readFields(args[0]); fields.hasNext(); ) {
                outcomes.add(threads.submit(new Program(fields)));
            }
            PrintStream out = new PrintStream(System.out, true, "UTF-8");
            for (int i = 0; i < outcomes.size(); i++) {
                for (String mistake : outcomes.get(i).get()) out.println(i + "\t" + mistake);
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static Iterator<String> readFields(String path) throws IOException {
        String[] fields = new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.asList(fields).subList(0, fields.length - 1).iterator();
    }
}
