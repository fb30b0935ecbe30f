package dev.sitegate.sandbox;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Event;
import dev.sitegate.Json;
import dev.sitegate.cli.bus.Publisher;
import dev.sitegate.functions.Setting;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.host.PlatformSignIn;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A fast sandbox for a test, with the events that it has logged. See also {@link SharedSandbox}.
 */
public final class RunningSandbox implements AutoCloseable {
  private static final Duration MINUTE = Duration.ofMillis(200);
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  public final List<String> lines = new CopyOnWriteArrayList<>();
  public final MemoryLineStore line = new MemoryLineStore();
  public final Sandbox sandbox;

  public RunningSandbox(Map<Setting, String> settings, Fault... faults) {
    this(new Sandbox.Options(MINUTE, Set.of(faults), settings));
  }

  public RunningSandbox(Sandbox.Options options) {
    sandbox = new Sandbox(options, line, lines::add);
  }

  public static RunningSandbox withSignIn(Map<Setting, String> settings) {
    return new RunningSandbox(new Sandbox.Options(MINUTE, Set.of(), settings, 0, true));
  }

  /** A user's bearer token, if it was started with sign-in. */
  public String token(PlatformSignIn.User user) {
    return sandbox.signIn().orElseThrow().token(user);
  }

  /** Calls a route under {@code api/}. Headers come as name, value, name, value. */
  public HttpResponse<String> call(String method, String route, String body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(sandbox.appUrl().resolve("api/" + route))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  /** The answer to a route, called with the host key. */
  public JsonNode json(String method, String route) {
    return Json.read(
        call(method, route, "", "x-functions-key", sandbox.functionKey()).body(), JsonNode.class);
  }

  public void publish(String... ids) {
    send(Stream.of(ids).map(id -> CustomerRequest.of(id, "Customer " + id).toBody()).toList());
  }

  public void send(List<byte[]> bodies) {
    try (Publisher publisher = new Publisher(sandbox.namespace(), Sandbox.QUEUE)) {
      bodies.forEach(publisher::add);
    }
  }

  public <E extends Event> List<E> events(Class<E> type) {
    return lines.stream()
        .flatMap(line -> EventLines.read(line).stream())
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  public <E extends Event> List<E> awaitEvents(Class<E> type, int count) {
    return awaitValue(() -> events(type), events -> events.size() >= count);
  }

  public <T> T awaitValue(Callable<T> value, Predicate<T> expected) {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofMinutes(1))
        .until(value, expected);
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
