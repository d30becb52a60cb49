package support;

import java.util.Arrays;

/** Prints what an expression gives or throws, without the addresses that differ from run to run. */
public final class Show {
    public interface Expression {
        Object get() throws Throwable;
    }

    public interface Statement {
        void run() throws Throwable;
    }

    public static void show(String label, Expression expression) {
        String text;
        try {
            text = Arrays.deepToString(new Object[] {expression.get()});
        } catch (Throwable thrown) {
            text = thrown + (thrown.getCause() == null ? "" : " <- " + thrown.getCause());
        }
        System.out.println(label + ": " + withoutAddresses(text));
    }

    public static void attempt(String label, Statement statement) {
        show(label, () -> {
            statement.run();
            return "done";
        });
    }

    public static String withoutAddresses(String text) {
        if (!text.contains("@") && !text.contains("0x")) return text;
        return text.replaceAll("(@|0x)[0-9a-f]{4,}\\b", "$1").replaceAll("Lambda\\$\\d+", "Lambda");
    }
}
