package dev.sitegate.sandbox.blob;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sitegate.sandbox.http.LoopbackServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of Blob Storage that starter files and inventories use, in memory and on a free loopback
 * port. It checks no signature. Its one thread serves a request at a time.
 */
public final class LocalBlobs implements AutoCloseable {
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");

  private final HttpServer server;
  private final Set<String> containers = new HashSet<>();
  private final Map<String, byte[]> blobs = new HashMap<>();

  private final Multiset<String> writes = HashMultiset.create();

  public LocalBlobs() {
    try {
      server = LoopbackServer.create();
    } catch (IOException e) {
      throw new UncheckedIOException("The sandbox's storage cannot listen on loopback", e);
    }
    server.createContext("/", this::serve);
    server.start();
  }

  public String connectionString() {
    return "DefaultEndpointsProtocol=http;AccountName=sandbox;AccountKey=c2FuZGJveA==;BlobEndpoint="
        + endpoint();
  }

  public String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/sandbox";
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      byte[] body = exchange.getRequestBody().readAllBytes();
      boolean put = exchange.getRequestMethod().equals("PUT");
      byte[] blob = blobs.get(path);
      String match = exchange.getRequestHeaders().getFirst("If-Match");
      exchange.getResponseHeaders().set("ETag", etag(path));
      if (put && "restype=container".equals(exchange.getRequestURI().getQuery())) {
        if (containers.add(path)) {
          exchange.sendResponseHeaders(201, -1);
        } else {
          refuse(exchange, 409, "ContainerAlreadyExists");
        }
      } else if (!containers.contains(path.substring(0, path.lastIndexOf('/')))) {
        refuse(exchange, 404, "ContainerNotFound");
      } else if (put
          && blob != null
          && "*".equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
        refuse(exchange, 409, "BlobAlreadyExists");
      } else if (put
          && match != null
          && (blob == null || !match.replace("\"", "").equals(etag(path).replace("\"", "")))) {
        refuse(exchange, 412, "ConditionNotMet");
      } else if (put) {
        blobs.put(path, body);
        writes.add(path);
        exchange.getResponseHeaders().set("ETag", etag(path));
        exchange.getResponseHeaders().set("x-ms-request-server-encrypted", "true");
        exchange.sendResponseHeaders(201, -1);
      } else if (blob == null) {
        refuse(exchange, 404, "BlobNotFound");
      } else {
        send(exchange, blob);
      }
    }
  }

  private String etag(String path) {
    return "\"0x" + writes.count(path) + "\"";
  }

  private static void send(HttpExchange exchange, byte[] blob) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("x-ms-blob-type", "BlockBlob");
    if (exchange.getRequestMethod().equals("HEAD")) {
      headers.set("Content-Length", "" + blob.length);
      exchange.sendResponseHeaders(200, -1);
      return;
    }
    Matcher range = RANGE.matcher("" + exchange.getRequestHeaders().getFirst("x-ms-range"));
    boolean part = range.matches();
    int from = part ? Integer.parseInt(range.group(1)) : 0;
    int to = part ? Math.min(blob.length, Integer.parseInt(range.group(2)) + 1) : blob.length;
    if (part && from >= blob.length) {
      headers.set("Content-Range", "bytes */" + blob.length);
      refuse(exchange, 416, "InvalidRange");
      return;
    }
    if (part) {
      headers.set("Content-Range", "bytes %d-%d/%d".formatted(from, to - 1, blob.length));
    }
    exchange.sendResponseHeaders(part ? 206 : 200, to == from ? -1 : to - from);
    exchange.getResponseBody().write(blob, from, to - from);
  }

  private static void refuse(HttpExchange exchange, int status, String code) throws IOException {
    exchange.getResponseHeaders().set("x-ms-error-code", code);
    exchange.sendResponseHeaders(status, -1);
  }
}
