import com.sun.net.httpserver.*;
import java.io.*;
import java.net.*;
import java.net.http.*;
import java.util.concurrent.*;
import java.util.stream.IntStream;
import java.util.zip.*;
import javax.net.ssl.SSLContext;

public class Exchange {
    static void echoCompressed(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) { out.write(body); }
    }

    static void exercise(HttpServer server, String scheme) throws Exception {
        ExecutorService workers = Executors.newFixedThreadPool(3);
        server.setExecutor(workers);
        server.createContext("/echo", Exchange::echoCompressed);
        server.start();
        URI root = URI.create(scheme + "://127.0.0.1:" + server.getAddress().getPort());
        HttpClient client = HttpClient.newHttpClient();
        var replies = IntStream.range(0, 4)
                .mapToObj(i -> HttpRequest.newBuilder(root.resolve("/echo")).POST(HttpRequest.BodyPublishers.ofString("body".repeat(i * 5000))))
                .map(request -> client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()))
                .toList();
        for (var reply : replies)
            System.out.println(scheme + " " + new GZIPInputStream(new ByteArrayInputStream(reply.get().body())).readAllBytes().length);
        System.out.println(((HttpURLConnection) root.resolve("/missing").toURL().openConnection()).getResponseCode());
        server.stop(0);
        workers.shutdown();
    }

    public static void main(String[] args) throws Exception {
        InetSocketAddress loopback = new InetSocketAddress("127.0.0.1", 0);
        exercise(HttpServer.create(loopback, 0), "http");
        HttpsServer secure = HttpsServer.create(loopback, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(SSLContext.getDefault()));
        exercise(secure, "https");
    }
}
