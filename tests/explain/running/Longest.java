// An array's length is past the VM's limit, whatever the heap.
// expect: cause:     no region was full
// expect: suspect:   Longest.main(Longest.java:5)
public class Longest {
    public static void main(String[] args) { System.out.println(new byte[Integer.MAX_VALUE].length); }
}
