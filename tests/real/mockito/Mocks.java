import static org.mockito.Mockito.*;

import java.util.StringJoiner;

final class Price {
    int net() { return 100; }
    int gross(int percent) { return net() * (100 + percent) / 100; }
}

public class Mocks {
    public static void main(String[] args) {
        Price real = new Price();
        int sum = 0;
        for (int i = 0; i < 10_000; i++) sum += real.gross(20);

        Price spied = spy(real);
        doReturn(50).when(spied).net();
        System.out.println(sum + " " + spied.gross(20) + " " + real.gross(20) + " " + spied.getClass());
        verify(spied).net();
        try {
            verify(spied, times(2)).gross(anyInt());
        } catch (AssertionError expected) {
            System.out.println(expected);
        }

        StringJoiner joiner = mock(StringJoiner.class);
        when(joiner.length()).thenReturn(9).thenThrow(new IllegalStateException("asked twice"));
        System.out.println(joiner.length() + " " + new StringJoiner(",").add("real").length());
        try {
            joiner.length();
        } catch (IllegalStateException expected) {
            System.out.println(expected);
        }
    }
}
