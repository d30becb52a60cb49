/*
 * @test
 * @run main/othervm -Xmx16m Exhausts
 */
public class Exhausts {
    public static void main(String[] args) {
        if (!System.getProperty("java.vm.name").contains(System.getProperty("expected.vm"))) throw new Error("wrong VM");
        try {
            throw new Error("allocated " + new long[4 << 20].length);
        } catch (OutOfMemoryError expected) {
            System.out.println(expected);
        }
    }
}
