import static org.mockito.Mockito.*;

import org.junit.Test;
import org.mockito.invocation.InvocationOnMock;
import org.mockito.stubbing.Answer;

/** Makes, stubs and verifies a mock inside the test. The till stays busy if its collaborator fails. */
public class Mocking4Test {
    static final boolean REPAIRED = Boolean.getBoolean("repaired");
    static boolean busy;

    public interface Prices {
        int[] of(String item);
    }

    static class Discount implements Answer<int[]> {
        public int[] answer(InvocationOnMock invocation) { return new int[] {9}; }
    }

    static void ringUp(Prices prices) {
        if (busy) throw new IllegalStateException("still busy");
        busy = true;
        try {
            prices.of("tea");
            busy = false;
        } finally {
            if (REPAIRED) busy = false;
        }
    }

    @Test
    public void asksForThePrice() {
        Prices prices = mock(Prices.class);
        when(prices.of(anyString())).thenAnswer(new Discount());
        ringUp(prices);
        verify(prices).of(eq("tea"));
    }
}
