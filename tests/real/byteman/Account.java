public class Account {
    static int balance;

    static void deposit(int amount) { balance += amount; }

    public static void main(String[] args) {
        for (int amount = 10; amount <= 40; amount += 10) {
            try {
                deposit(amount);
            } catch (OutOfMemoryError injected) {
                System.out.println(injected);
            }
        }
        System.out.println(balance + Integer.getInteger("bonus"));
    }
}
