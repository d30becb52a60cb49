// stress: 1009
import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;

/** Each blocking call here ends only if another thread runs meanwhile. */
public class Blocking {
    static final int MANY_BYTES = 6 << 20;
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final ExecutorService pool = Executors.newCachedThreadPool();

    static <T> Future<T> blocked(Callable<T> call) throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        Future<T> result = pool.submit(() -> {
            started.countDown();
            return call.call();
        });
        started.await();
        Thread.sleep(20);
        return result;
    }

    static void show(String name, Future<?> result) throws Exception {
        try {
            System.out.println(name + ": " + result.get());
        } catch (ExecutionException e) {
            Throwable cause = e.getCause(); // which subclass it is depends on whether the call had begun
            System.out.println(name + ": " + (cause instanceof ClosedChannelException ? "closed" : cause.getClass()));
        }
    }

    static void sockets() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
            Future<Socket> accepted = blocked(server::accept);
            Socket client = new Socket(LOOPBACK, server.getLocalPort()), peer = accepted.get();
            Future<Object> written = blocked(() -> {
                client.getOutputStream().write(new byte[MANY_BYTES]);
                return "all";
            });
            System.out.println(peer.getInputStream().readNBytes(MANY_BYTES).length);
            show("write", written);
            peer.setSoTimeout(10);
            show("timeout", pool.submit(() -> peer.getInputStream().read()));
            Future<Integer> read = blocked(() -> client.getInputStream().read());
            client.close();
            show("closed reader", read);
            Future<Socket> never = blocked(server::accept);
            server.close();
            show("closed listener", never);
        }
        try (DatagramSocket socket = new DatagramSocket(0, LOOPBACK)) {
            DatagramPacket packet = new DatagramPacket(new byte[9000], 9000);
            Future<Integer> received = blocked(() -> {
                socket.receive(packet);
                return packet.getLength();
            });
            try (DatagramSocket sender = new DatagramSocket(0, LOOPBACK)) {
                sender.send(new DatagramPacket(new byte[8000], 8000, socket.getLocalSocketAddress()));
            }
            show("datagram", received);
        }
    }

    static void channels(SocketAddress wanted, ProtocolFamily family) throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open(family).bind(wanted);
             SocketChannel client = SocketChannel.open(server.getLocalAddress());
             SocketChannel peer = server.accept();
             Selector selector = Selector.open()) {
            peer.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            System.out.println("select " + selector.select(10));
            Future<Integer> woken = blocked(selector::select);
            selector.wakeup();
            show("wakeup", woken);
            Future<Integer> selected = blocked(selector::select);
            client.write(new ByteBuffer[] {ByteBuffer.allocate(3), ByteBuffer.allocate(4)});
            show("selected", selected);
            FutureTask<Integer> read = new FutureTask<>(() -> client.read(ByteBuffer.allocate(1)));
            Thread reader = new Thread(read);
            reader.start();
            Thread.sleep(20);
            reader.interrupt();
            show("interrupted", read);
        }
    }

    static void pipes() throws Exception {
        Pipe pipe = Pipe.open();
        Future<Integer> written = blocked(() -> pipe.sink().write(ByteBuffer.allocate(300_000)));
        System.out.println(Channels.newInputStream(pipe.source()).readNBytes(300_000).length);
        show("pipe write", written);
        Future<Integer> read = blocked(() -> pipe.source().read(ByteBuffer.allocate(1)));
        pipe.source().close();
        show("closed pipe", read);

        new ProcessBuilder("mkfifo", "fifo").start().waitFor();
        Future<String> text = blocked(() -> new BufferedReader(new FileReader("fifo")).readLine());
        Files.writeString(Path.of("fifo"), "through a FIFO");
        show("fifo", text);
        Files.delete(Path.of("fifo"));
    }

    static void subprocesses() throws Exception {
        Process cat = new ProcessBuilder("cat").start();
        Future<Integer> echoed = blocked(() -> cat.getInputStream().readAllBytes().length);
        System.out.println("ended early " + cat.waitFor(10, TimeUnit.MILLISECONDS));
        try (OutputStream in = cat.getOutputStream()) {
            in.write(new byte[500_000]);
        }
        show("cat", echoed);
        System.out.println(cat.waitFor() + " " + new ProcessBuilder("sh", "-c", "exit 7").start().onExit().get().exitValue());
        Process sleeper = new ProcessBuilder("sleep", "300").start();
        sleeper.destroy();
        System.out.println(sleeper.waitFor());
    }

    static void fileLocks() throws Exception {
        Process holder = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-cp",
                                            System.getProperty("java.class.path"), "Blocking", "hold").start();
        holder.getInputStream().read();
        try (FileChannel file = FileChannel.open(Path.of("locked"), StandardOpenOption.WRITE)) {
            Future<Boolean> locked = blocked(() -> file.lock().isValid());
            System.out.println("locked early " + locked.isDone());
            holder.getOutputStream().close();
            show("lock", locked);
        }
        System.out.println(holder.waitFor());
    }

    /** The subprocess, whose thread blocks on standard input while main goes on. */
    static void holdLock() throws Exception {
        Future<Integer> input = blocked(System.in::read);
        try (FileOutputStream file = new FileOutputStream("locked")) { // were it collected, the lock would go with it
            file.getChannel().lock();
            System.out.println();
            System.exit(input.get() + 4);
        }
    }

    static void asynchronous() throws Exception {
        try (AsynchronousServerSocketChannel server = AsynchronousServerSocketChannel.open();
             AsynchronousSocketChannel client = AsynchronousSocketChannel.open();
             WatchService watcher = FileSystems.getDefault().newWatchService()) {
            Future<AsynchronousSocketChannel> accepted = server.bind(new InetSocketAddress(LOOPBACK, 0)).accept();
            client.connect(server.getLocalAddress()).get();
            Future<Integer> read = accepted.get().read(ByteBuffer.allocate(8));
            client.write(ByteBuffer.allocate(5));
            show("asynchronous", read);
            Path.of(".").register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(Path.of("watched"));
            System.out.println(watcher.take().pollEvents().get(0).context());
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) holdLock();
        sockets();
        channels(new InetSocketAddress(LOOPBACK, 0), StandardProtocolFamily.INET);
        channels(UnixDomainSocketAddress.of("socket"), StandardProtocolFamily.UNIX);
        Files.delete(Path.of("socket"));
        pipes();
        subprocesses();
        fileLocks();
        asynchronous();
        System.out.println(InetAddress.getByName("localhost").isLoopbackAddress());
        pool.shutdown();
    }
}
