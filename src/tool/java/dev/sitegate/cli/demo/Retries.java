package dev.sitegate.cli.demo;

import com.google.common.base.Suppliers;
import com.google.common.net.PercentEscaper;
import dev.sitegate.Event;
import dev.sitegate.gate.Run;
import dev.sitegate.message.CustomerId;
import dev.sitegate.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Plays the operator: it retries each customer whose build was evicted, once, through the API. */
final class Retries {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final Sandbox sandbox;
  private final Supplier<HttpClient> http = Suppliers.memoize(HttpClient::newHttpClient);
  private final Set<CustomerId> due = new LinkedHashSet<>();
  private final Set<CustomerId> sent = new LinkedHashSet<>();

  Retries(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** Whether this failure is one to retry. Any other needs a fix that the demo cannot make. */
  boolean takes(Event.Failed failed) {
    return failed.reason().equals(Run.EVICTED)
        && !sent.contains(failed.customerId())
        && due.add(failed.customerId());
  }

  /** An eviction is logged before it is stored, so a retry that is refused stays due. */
  void sendDue() throws InterruptedException {
    for (CustomerId id : List.copyOf(due)) {
      if (retry(id)) {
        due.remove(id);
        sent.add(id);
      }
    }
  }

  List<CustomerId> sent() {
    return List.copyOf(sent);
  }

  private boolean retry(CustomerId id) throws InterruptedException {
    String route = "api/retry?id=" + new PercentEscaper("-_.", false).escape(id.value());
    HttpRequest request =
        HttpRequest.newBuilder(sandbox.appUrl().resolve(route))
            .header("x-functions-key", sandbox.functionKey())
            .timeout(TIMEOUT)
            .POST(HttpRequest.BodyPublishers.noBody())
            .build();
    try {
      return http.get().send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200;
    } catch (IOException e) {
      throw new UncheckedIOException("the sandbox's app could not be asked to retry " + id, e);
    }
  }
}
