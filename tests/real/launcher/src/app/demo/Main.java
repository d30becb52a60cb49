package demo;

import java.util.*;

public class Main {
    static boolean canOpenString() throws Exception { return String.class.getDeclaredField("value").trySetAccessible(); }

    public static void main(String[] args) throws Exception {
        System.out.println(List.of(args) + " " + Text.get() + " in " + Main.class.getModule().getName());
        System.out.println(new Throwable().getStackTrace()[0] + " " + System.getProperty("colour"));
        System.out.println("asserts " + Main.class.desiredAssertionStatus() + " " + Text.class.desiredAssertionStatus() + " "
                + String.class.desiredAssertionStatus() + ", opens " + canOpenString() + ", has SQL "
                + ModuleLayer.boot().findModule("java.sql").isPresent());
        if (args.length == 1) System.exit(Integer.parseInt(args[0]));
    }
}
