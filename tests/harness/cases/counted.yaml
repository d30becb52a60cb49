# A comment `// N` gives the count that its line must have.
cases:
  - name: counted
    program:
      java: |
        public class Counted {
            int total;
            int total() { return total; }                   // 3000
            static int[] grow(int size) {
                int doubled = 2 * size;                     // 2
                int[] grown = new int[doubled];             // 2
                return grown;                               // 1
            }
            static int kind(long n) {
                switch ((int) (n % 4)) {                    // 3000
                    case 0: case 1: return 1;               // 1500
                    case 2: return Math.max(                // 750
                        kind(0L),                           // 750
                        2) > 5L ? 1 : 2;
                    case 7: return 7;                       // 0
                    default: return 3;                      // 750
                }
            }
            public static void main(String[] args) {
                Counted counted = new Counted();            // 1
                for (int i = 0; i < 3000; i++)
                    counted.total = counted.total() + 1;    // 3000
                grow(1);                                    // 1
                try {
                    grow(2);                                // 1
                    System.out.println("not reached");      // 0
                } catch (OutOfMemoryError e) {              // 1
                    System.out.println("recovered");        // 1
                }
                for (long n = 0; n < 3000; n++)
                    if (n % 4 != 0) kind(n);                // 3000
            }
        }
        class NeverLoaded {
            void unused() { System.out.println(); }         // 0
        }
    faults:
      - fail: heap
        at: {method: Counted.grow, call: 2}
    expect: {error: OutOfMemoryError, region: heap, stdout: recovered}
