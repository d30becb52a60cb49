import static org.junit.Assert.*;

import java.util.*;
import org.junit.*;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class StackTest {
    @Parameterized.Parameter public int size;
    @Rule public final TemporaryFolder folder = new TemporaryFolder();
    private final Deque<Integer> stack = new ArrayDeque<>();

    @Parameterized.Parameters(name = "{0} items")
    public static Object[] sizes() { return new Object[] {0, 3}; }

    @Before
    public void fill() { for (int i = 0; i < size; i++) stack.push(i); }

    @Test
    public void popsTheLast() { assertEquals(2, (int) stack.pop()); }

    @Test(expected = StackOverflowError.class)
    public void recursionEnds() { recursionEnds(); }

    @Test(timeout = 60_000)
    public void usesAFolder() throws Exception { assertTrue(folder.newFile().isFile()); }

    @Test
    public void isAssumedEmpty() {
        Assume.assumeTrue(stack.isEmpty());
        assertEquals("expected", "actual");
    }

    @Ignore
    @Test
    public void isLeftOut() { fail(); }
}
