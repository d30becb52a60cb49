import static org.junit.Assume.*;

import org.junit.Test;

public class Indirect4Test {
    @Test
    public void assumes() {
        assumeTrue(Registry.adding.isEmpty());
        Registry.add("a");
    }

    @Test
    public void neverApplies() { assumeTrue(new int[1].length == 0); }
}
