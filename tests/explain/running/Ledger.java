// A recursion that would end, on a list that is longer than the stack is deep.
// expect: each on a different Ledger$Entry
// expect: suspect:   Ledger.sum(Ledger.java:8)
// expect: Walk it with a loop
public class Ledger {
    record Entry(long amount, Entry next) {}

    static long sum(Entry entry) { return entry == null ? 0 : entry.amount + sum(entry.next); }

    public static void main(String[] args) {
        Entry first = null;
        for (int i = 0; i < 100_000; i++) first = new Entry(i, first);
        sum(first);
    }
}
