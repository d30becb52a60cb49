import static org.junit.jupiter.api.Assumptions.*;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.*;
import org.junit.jupiter.api.*;

class Indirect5Test {
    @Test
    void assumes() {
        assumeTrue(Registry.adding.isEmpty());
        Registry.add("a");
    }

    @Test
    void neverApplies() { assumeTrue(new int[1].length == 0); }

    @TestFactory
    List<DynamicTest> makesTests() {
        return List.of(dynamicTest("first", () -> {}), dynamicTest("second", () -> Registry.add("a")));
    }

    @TestFactory
    List<DynamicTest> makesSoundTests() { return List.of(dynamicTest("only", () -> new ArrayList<>().add("a"))); }
}
