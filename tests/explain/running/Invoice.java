// A library walks a circle of the program's objects.
// expect: which comes back to the same Invoice
// expect: called from Invoice.main(Invoice.java:11)
public class Invoice {
    int number;
    java.util.List<Invoice> related = new java.util.ArrayList<>();

    public static void main(String[] args) {
        Invoice invoice = new Invoice();
        invoice.related.add(invoice);
        new com.google.gson.Gson().toJson(invoice);
    }
}
