import java.io.*;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

/** Makes jars of one entry in each form that tools write. As a program: Jars FOLDER FILE. */
final class Jars {
    static Map<String, byte[]> ofEachKind(String name, byte[] content) throws IOException {
        Map<String, byte[]> jars = new TreeMap<>();
        jars.put("deflated", zip(name, content, ZipEntry.DEFLATED, null));
        jars.put("stored", zip(name, content, ZipEntry.STORED, null));
        jars.put("commented", zip(name, content, ZipEntry.DEFLATED, "PK\5\6 is how the last record of a jar starts"));
        jars.put("zip64", zip64(name, content));
        ByteArrayOutputStream scripted = new ByteArrayOutputStream();
        scripted.write("#!/bin/sh\nexec java -jar \"$0\"\n".getBytes());
        scripted.write(jars.get("deflated"));
        jars.put("scripted", scripted.toByteArray());
        return jars;
    }

    private static long crc(byte[] content) {
        CRC32 crc = new CRC32();
        crc.update(content);
        return crc.getValue();
    }

    private static byte[] zip(String name, byte[] content, int method, String comment) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setComment(comment);
            ZipEntry entry = new ZipEntry(name);
            entry.setMethod(method);
            entry.setTime(0);
            entry.setSize(content.length);
            entry.setCrc(crc(content));
            zip.putNextEntry(entry);
            zip.write(content);
        }
        return bytes.toByteArray();
    }

    /** A jar whose directory has every size and offset in its 64-bit form, as streaming writers leave it. */
    private static byte[] zip64(String name, byte[] content) throws IOException {
        ByteBuffer plain = ByteBuffer.wrap(zip(name, content, ZipEntry.DEFLATED, null)).order(ByteOrder.LITTLE_ENDIAN);
        int directory = plain.getInt(plain.limit() - 6);
        ByteBuffer out = ByteBuffer.allocate(plain.limit() + 200).order(ByteOrder.LITTLE_ENDIAN);
        out.put(plain.array(), 0, directory + 20).putInt(-1).putInt(-1).putShort((short) name.length());
        out.putShort((short) 28).put(new byte[10]).putInt(-1).put(name.getBytes());
        out.putShort((short) 1).putShort((short) 24).putLong(content.length).putLong(plain.getInt(directory + 20));
        out.putLong(0);
        int end = out.position();
        out.putInt(0x06064B50).putLong(44).putInt(45 << 16 | 45).putLong(0).putLong(1).putLong(1);
        out.putLong(end - directory).putLong(directory);
        out.putInt(0x07064B50).putInt(0).putLong(end).putInt(1);
        out.putInt(0x06054B50).putInt(0).putInt(-1).putInt(-1).putInt(-1).putShort((short) 0);
        return Arrays.copyOf(out.array(), out.position());
    }

    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0])), file = Path.of(args[1]);
        for (var jar : ofEachKind(file.getFileName().toString(), Files.readAllBytes(file)).entrySet())
            Files.write(folder.resolve(jar.getKey() + ".jar"), jar.getValue());
    }
}
