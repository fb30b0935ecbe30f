package dev.sitegate.benchmark;

import dev.sitegate.Event;
import dev.sitegate.azure.table.Azurite;
import dev.sitegate.azure.table.TableLineStore;
import dev.sitegate.gate.line.LineStore;
import dev.sitegate.gate.line.Waiter;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.EventLines;
import dev.sitegate.sandbox.Sandbox;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.logging.LogManager;
import java.util.stream.IntStream;

/** Times the two calls of one refresh of the board, with a long line in Azurite. */
public final class StatusBenchmark {
  private static final int REFRESHES = 20;

  private StatusBenchmark() {}

  /** Takes the number waiting. azurite-table must be on PATH. */
  public static void main(String[] args) throws IOException, InterruptedException {
    LogManager.getLogManager().reset();
    int waiting = Integer.parseInt(args[0]);
    try (Azurite azurite = new Azurite()) {
      LineStore table = new TableLineStore(azurite.account(), "line");
      IntStream.range(0, waiting)
          .parallel()
          .forEach(
              n ->
                  table.join(
                      new Waiter(
                          CustomerRequest.of("C-" + n, "Customer " + n),
                          Instant.now(),
                          1,
                          null,
                          null,
                          null,
                          null)));
      CountDownLatch swept = new CountDownLatch(1);
      Sandbox sandbox =
          new Sandbox(
              new Sandbox.Options(Duration.ofMinutes(1), Set.of(), Map.of()),
              table,
              line ->
                  EventLines.read(line)
                      .filter(Event.Started.class::isInstance)
                      .ifPresent(event -> swept.countDown()));
      time("before the first sweep has counted the line", sandbox);
      swept.await();
      time("after it", sandbox);
    }
    System.exit(0);
  }

  private static void time(String when, Sandbox sandbox) throws IOException, InterruptedException {
    HttpClient http = HttpClient.newHttpClient();
    for (String route : List.of("status", "line?limit=15")) {
      List<Long> millis = new ArrayList<>();
      for (int i = 0; i < REFRESHES; i++) {
        Instant began = Instant.now();
        HttpRequest request =
            HttpRequest.newBuilder(sandbox.appUrl().resolve("api/" + route))
                .header("x-functions-key", sandbox.functionKey())
                .build();
        HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
          throw new IllegalStateException(response.body());
        }
        millis.add(Duration.between(began, Instant.now()).toMillis());
      }
      System.out.printf(
          "sandbox with Azurite, %s: %s took %d ms at first, %d ms in the median, %d ms at most%n",
          when,
          route,
          millis.get(0),
          millis.stream().sorted().toList().get(REFRESHES / 2),
          Collections.max(millis));
    }
  }
}
