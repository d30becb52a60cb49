import java.nio.ByteBuffer;

/** Raises and catches one kind of error, twice. */
public class Errors {
    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) {
            try {
                raise(args[0]);
            } catch (OutOfMemoryError | StackOverflowError error) {
                System.out.println("caught");
            }
        }
    }

    static Object raise(String kind) {
        return switch (kind) {
            case "heap" -> new byte[1 << 30];
            case "length" -> new byte[Integer.MAX_VALUE];
            case "direct" -> ByteBuffer.allocateDirect(1 << 30);
            case "stack" -> raise(kind);
            default -> throw new OutOfMemoryError("Java heap space");
        };
    }
}
