/** What a VM must still be able to do if it has booted in spite of a refusal. */
public class Booted {
    public static void main(String[] args) {
        System.gc();
        System.out.println("booted");
    }
}
