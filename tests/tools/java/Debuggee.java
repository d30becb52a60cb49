import java.util.ArrayList;
import java.util.List;

/** The program that debuggers look at. The tests name its lines. */
public class Debuggee {
    static int calls;
    final List<String> names = new ArrayList<>();
    long balance = 10;

    long deposit(int amount, double rate) {
        long interest = (long) (amount * rate);
        String note = "deposit";
        balance += amount + interest;
        names.add(note);
        return balance;
    }

    static int countDown(int n) {
        while (n > 0) n--;
        return ++calls;
    }

    static void refuse(String why) { throw new IllegalStateException(why); }

    public static void main(String[] args) throws Exception {
        Debuggee account = new Debuggee();
        int[] amounts = {100, 200};
        for (int amount : amounts) account.deposit(amount, 0.5);
        countDown(3);
        try {
            refuse("closed");
        } catch (IllegalStateException expected) {
            System.out.println("caught " + expected.getMessage());
        }
        Thread worker = new Thread(() -> {
            synchronized (account) {
                countDown(0);
            }
        }, "worker");
        worker.start();
        worker.join();
        System.out.println("balance " + account.balance + " after " + calls + " calls");
    }
}
