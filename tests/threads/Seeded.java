import java.io.*;
import java.lang.ref.*;
import java.net.*;
import java.nio.file.*;
import java.security.SecureRandom;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;

/** Prints, one a line, the things that differ from run to run unless a seed fixes them. */
public class Seeded {
    static String race() throws Exception {
        StringBuffer order = new StringBuffer();
        List<Thread> threads = new ArrayList<>();
        for (char name : "abcd".toCharArray())
            threads.add(new Thread(() -> { for (int i = 0; i < 300; i++) order.append(name); }));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        return order.toString();
    }

    static int allocationsUntilCleared() {
        Reference<Object> weak = new WeakReference<>(new Object());
        int count = 0;
        while (weak.get() != null) count += new int[500].length / 500;
        return count;
    }

    /** Both ends are in this process, so an hour's timeout costs nothing and none expires early. */
    static String converse() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
             Socket client = new Socket(loopback, server.getLocalPort());
             Socket peer = server.accept()) {
            FutureTask<Object> echo = new FutureTask<>(() -> {
                for (int i = 0; i < 50; i++) peer.getOutputStream().write(peer.getInputStream().readNBytes(2));
                return null;
            });
            new Thread(echo).start();
            client.setSoTimeout(3_600_000);
            int bytes = 0;
            for (int i = 0; i < 50; i++) {
                client.getOutputStream().write(1);
                client.getOutputStream().write(2);
                bytes += client.getInputStream().readNBytes(2).length;
            }
            try {
                return "read " + client.getInputStream().read();
            } catch (SocketTimeoutException e) {
                return bytes + " bytes, then a timeout";
            }
        }
    }

    static int deepest;

    static void note(int depth) { deepest = depth; }

    static void descend(int depth) {
        note(depth);
        descend(depth + 1);
    }

    public static void main(String[] args) throws Exception {
        if (List.of(args).contains("depth")) {
            try {
                descend(0);
            } catch (StackOverflowError e) {
                System.out.println("depth " + deepest + " in " + e.getStackTrace()[0]);
            }
        }
        System.out.println("order " + race());
        if (args.length > 0) return;
        System.out.println("nanos " + System.nanoTime());
        System.out.println("hash " + new Object().hashCode());
        System.out.println("random " + new Random().nextLong() + " " + Math.random());
        System.out.println("local " + ThreadLocalRandom.current().nextLong() + " " + new SplittableRandom().nextLong());
        System.out.println("uuid " + UUID.randomUUID());
        System.out.println("secure " + SecureRandom.getInstance("DRBG").nextLong());
        System.out.println("set " + Set.of(1, 20, 300, 4000, 5, 60, 700, 8000, 9, 10, 11));
        System.out.println("collected " + allocationsUntilCleared());
        for (String name : List.of("m", "z", "a", "q", "c")) Files.write(Path.of(name), new byte[0]);
        System.out.println("folder " + Arrays.toString(new File(".").list()));
        Instant before = Instant.now();
        Thread.sleep(3_600_000);
        System.out.println("slept " + Duration.between(before, Instant.now()).toSeconds());
        System.out.println("socket " + converse());
        System.out.println("date " + Instant.now());
    }
}
