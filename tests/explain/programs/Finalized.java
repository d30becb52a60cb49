// Objects die faster than their slow finalizers run.
// expect: cause:     a leak
// expect: Finalizer.referent -> Finalized.buffer -> byte[]
// expect: wait for finalize()
public class Finalized {
    final byte[] buffer = new byte[3000];

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() throws InterruptedException { Thread.sleep(60_000); }

    public static void main(String[] args) {
        while (true) new Finalized();
    }
}
