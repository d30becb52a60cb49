public class Script {
    public static void main(String[] args) { System.out.println("from source: " + args[0]); }
}
