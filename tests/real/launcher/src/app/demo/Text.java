package demo;

public class Text {
    public static String get() { return "original"; }
}
