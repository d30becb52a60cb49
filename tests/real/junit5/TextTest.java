import static org.junit.jupiter.api.Assertions.*;

import java.nio.file.*;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @ParameterizedTest
    @CsvSource({"a, 1", "abc, 3", "wrong, 2"})
    void hasItsLength(String text, int length) { assertEquals(length, text.length()); }

    @TestFactory
    Stream<DynamicTest> isNoNumber() {
        return Stream.of("x", "1.5").map(text ->
                DynamicTest.dynamicTest(text, () -> assertThrows(NumberFormatException.class, () -> Integer.valueOf(text))));
    }

    @Nested
    class OnDisk {
        @Test
        void isReadBack(@TempDir Path folder) {
            assertEquals("text", assertTimeoutPreemptively(Duration.ofMinutes(1),
                    () -> Files.readString(Files.writeString(folder.resolve("file"), "text"))));
        }
    }
}
