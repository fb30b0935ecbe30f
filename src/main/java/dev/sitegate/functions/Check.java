package dev.sitegate.functions;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.sitegate.Durations;
import dev.sitegate.Finding;
import dev.sitegate.Reasons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * One look at something that the app depends on.
 *
 * @param otherwise what is reported, with the cause added, if the look throws or takes too long
 */
record Check(Callable<List<Finding>> look, Finding otherwise) {
  /** Runs them side by side, so that one that hangs costs the others nothing. */
  static List<Finding> runAll(List<Check> checks, Duration limit) {
    ExecutorService threads =
        Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setNameFormat("check-%d").setDaemon(true).build());
    try {
      List<Future<List<Finding>>> looks =
          threads.invokeAll(
              checks.stream().map(Check::look).toList(), limit.toMillis(), TimeUnit.MILLISECONDS);
      List<Finding> findings = new ArrayList<>();
      for (int i = 0; i < checks.size(); i++) {
        try {
          findings.addAll(looks.get(i).get());
        } catch (CancellationException e) {
          findings.add(checks.get(i).failed("no answer within " + Durations.format(limit)));
        } catch (ExecutionException e) {
          findings.add(checks.get(i).failed(cause(e)));
        }
      }
      return findings;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the checks were interrupted", e);
    } finally {
      threads.shutdownNow();
    }
  }

  /** The SDKs quote a connection string that they cannot parse. */
  private static String cause(ExecutionException failure) {
    return Throwables.getCausalChain(failure).stream()
            .anyMatch(IllegalArgumentException.class::isInstance)
        ? "a connection setting is malformed"
        : Reasons.of(failure);
  }

  private Finding failed(String cause) {
    return new Finding(
        otherwise.check(),
        otherwise.severity(),
        "%s (%s)".formatted(otherwise.reason(), cause),
        otherwise.fix());
  }
}
