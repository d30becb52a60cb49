package spillway.harness;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;

/** Looks into a class file without loading it, since an assembled class may be invalid on purpose. See JVMS 4. */
final class ClassFile {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6;
    /** From this version on, main may be an instance method, and may take no arguments. */
    private static final int JAVA_25 = 69;
    /** The bytes that follow the tag of each kind of constant. */
    private static final int[] CONSTANT_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private ClassFile() {}

    static boolean hasMain(byte[] bytes) {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        try {
            in.skipBytes(6); // magic and minor version
            boolean anyMain = in.readUnsignedShort() >= JAVA_25;
            String[] texts = readConstants(in);
            in.skipBytes(6); // flags, this class and its superclass
            in.skipBytes(2 * in.readUnsignedShort()); // interfaces
            membersHaveMain(in, texts, anyMain); // fields
            return membersHaveMain(in, texts, anyMain);
        } catch (IOException | IndexOutOfBoundsException malformed) {
            return false;
        }
    }

    private static String[] readConstants(DataInputStream in) throws IOException {
        String[] texts = new String[in.readUnsignedShort()];
        for (int i = 1; i < texts.length; i++) {
            int tag = in.readUnsignedByte();
            if (tag == UTF8) texts[i] = in.readUTF();
            if (tag == LONG || tag == DOUBLE) i++;
            in.skipBytes(CONSTANT_SIZES[tag]);
        }
        return texts;
    }

    private static boolean membersHaveMain(DataInputStream in, String[] texts, boolean anyMain) throws IOException {
        for (int members = in.readUnsignedShort(); members > 0; members--) {
            boolean isStatic = Modifier.isStatic(in.readUnsignedShort());
            String signature = texts[in.readUnsignedShort()] + texts[in.readUnsignedShort()];
            if ((isStatic || anyMain) && signature.equals("main([Ljava/lang/String;)V")) return true;
            if (anyMain && signature.equals("main()V")) return true;
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                in.skipBytes(2);
                in.skipBytes(in.readInt());
            }
        }
        return false;
    }
}
