/* @test */
public class Fails {
    public static void main(String[] args) { main(args); }
}
