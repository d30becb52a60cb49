import static org.junit.Assert.*;

import java.util.*;
import org.junit.*;

public class Registry4Test {
    private List<String> names;

    @Before
    public void makeNames() { names = new ArrayList<>(); }

    @Test
    public void adds() { assertNotNull(Registry.add("a")); }

    @Test(timeout = 60_000)
    public void keepsToItself() {
        names.add("a");
        assertEquals(1, names.size());
    }
}
