// A regular expression recurses once for each character.
// expect: inside the JDK, in java.util.regex
// expect: suspect:   Validator.isValid(Validator.java:6)
// expect: Use a character class
public class Validator {
    static boolean isValid(String text) { return text.matches("(a|b)*"); }

    public static void main(String[] args) { isValid("ab".repeat(20_000)); }
}
