// A buffer that doubles until it cannot, while most of the heap is still free.
// expect: and the error arose as it grew again
// expect: suspect:   Journal.text -> StringBuilder
public class Journal {
    static final StringBuilder text = new StringBuilder();

    public static void main(String[] args) {
        for (long line = 0;; line++) text.append("line ").append(line).append('\n');
    }
}
