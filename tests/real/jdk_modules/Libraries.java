import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.*;
import java.math.BigInteger;
import java.nio.file.*;
import java.security.*;
import java.time.*;
import java.time.format.*;
import java.util.*;
import java.util.logging.*;
import javax.crypto.Cipher;
import javax.crypto.spec.*;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.*;

public class Libraries {
    /** XSLT compiles the stylesheet to classes, in a module of their own. */
    static void xml() throws Exception {
        String stylesheet = """
            <stylesheet xmlns="http://www.w3.org/1999/XSL/Transform" version="1.0"><output method="text"/>
              <template match="/"><for-each select="//i"><sort select="@n"/><value-of select="@n * sum(//@n)"/>;</for-each></template>
            </stylesheet>""";
        StringWriter out = new StringWriter();
        TransformerFactory.newInstance().newTransformer(new StreamSource(new StringReader(stylesheet)))
                .transform(new StreamSource(new StringReader("<l><i n='3'/><i n='1'/></l>")), new StreamResult(out));
        System.out.println(out);
    }

    static void cryptography() throws Exception {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[32], "AES"), new GCMParameterSpec(128, new byte[12]));
        byte[] digest = MessageDigest.getInstance("SHA3-256").digest(cipher.doFinal(new byte[1000]));
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        SignedObject signed = new SignedObject(digest, keys.getPrivate(), Signature.getInstance("Ed25519"));
        System.out.println(new BigInteger(1, digest).nextProbablePrime() + " " + signed.verify(keys.getPublic(), Signature.getInstance("Ed25519")));
    }

    static void logging() {
        StreamHandler handler = new StreamHandler(System.out, new java.util.logging.Formatter() {
            public String format(LogRecord record) { return record.getSourceMethodName() + ": " + formatMessage(record) + "\n"; }
        });
        Logger logger = Logger.getAnonymousLogger();
        logger.setUseParentHandlers(false);
        logger.addHandler(handler);
        logger.log(Level.INFO, "{0,number} bytes", 1 << 20);
        handler.flush();
    }

    static void locales() throws Exception {
        ZonedDateTime time = Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo"));
        String text = DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL).withLocale(Locale.JAPAN).format(time);
        System.out.printf(Locale.GERMANY, "%s %s %,.2f%n", text, HexFormat.of().formatHex(text.getBytes("Shift_JIS")), 12345.678);
    }

    static void fileSystems() throws Exception {
        try (java.nio.file.FileSystem zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", true))) {
            Files.copy(Path.of(java.net.URI.create("jrt:/java.base/java/lang/Object.class")), zip.getPath("copy"));
            System.out.println(Arrays.hashCode(Files.readAllBytes(zip.getPath("copy"))));
        }
        Files.delete(Path.of("a.zip"));
    }

    static void images() throws Exception {
        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setColor(Color.ORANGE);
        graphics.rotate(0.3);
        graphics.fillOval(16, 4, 40, 30);
        for (String format : List.of("png", "jpg")) javax.imageio.ImageIO.write(image, format, new File("oval." + format));
    }

    public static void main(String[] args) throws Exception {
        xml();
        cryptography();
        logging();
        locales();
        fileSystems();
        images();
    }
}
