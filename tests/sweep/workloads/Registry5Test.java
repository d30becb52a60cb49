import static org.junit.jupiter.api.Assertions.*;

import java.util.*;
import org.junit.jupiter.api.*;

class Registry5Test {
    private List<String> names;

    @BeforeEach
    void makeNames() { names = new ArrayList<>(); }

    @Test
    void keepsToItself() {
        names.add("a");
        assertEquals(1, names.size());
    }

    @Nested
    class Adding {
        @Test
        void adds() { assertNotNull(Registry.add("a")); }
    }
}
