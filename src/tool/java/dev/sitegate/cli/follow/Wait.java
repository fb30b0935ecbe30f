package dev.sitegate.cli.follow;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.sitegate.Durations;
import dev.sitegate.Reasons;
import dev.sitegate.cli.UsageException;
import dev.sitegate.cli.bus.Bus;
import dev.sitegate.cli.bus.Shelves;
import dev.sitegate.cli.operate.AppClient;
import dev.sitegate.cli.operate.AppException;
import dev.sitegate.message.RequestParser;
import dev.sitegate.operations.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the customers of one {@code publish --wait} until each has an outcome. Make it before
 * sending, so that it can tell old news from new.
 */
public final class Wait implements AutoCloseable {
  private static final Duration QUICKEST = Duration.ofMillis(250);
  private static final Duration SLOWEST = Duration.ofSeconds(10);

  private final AppClient app;
  private final Duration patience;
  private final @Nullable Report report;
  private final Shelves shelves;
  private final Progress progress;
  private final CustomerOutcomes customers = new CustomerOutcomes();
  private final Follower follower;

  /** Throws {@link AppException} if the app's URL or key is wrong. */
  Wait(
      AppClient app,
      Bus bus,
      String queue,
      Duration patience,
      @Nullable Report report,
      Progress progress) {
    Instant now = app.status().nowUtc();
    this.app = app;
    this.patience = patience;
    this.report = report;
    this.progress = progress;
    this.shelves = new Shelves(bus, queue);
    this.follower =
        new Follower(app, new RejectionWatcher(shelves, queue, progress::say), customers, now);
  }

  /** Throws {@link AppException} if the app's URL or key is wrong. */
  public static Wait withoutReport(
      AppClient app, Bus bus, String queue, Duration patience, Consumer<String> say) {
    return new Wait(app, bus, queue, patience, null, Progress.inLines(say));
  }

  public void expect(byte[] body) {
    customers.add(RequestParser.parse(body));
  }

  /** Follows every customer to its end. Ctrl-C still leaves a report of what is known. */
  public WaitEnd await() {
    return await("The builds go on. Publish the same file again to follow them.");
  }

  /** The same, with other last words for Ctrl-C. */
  public WaitEnd await(String ifInterrupted) {
    Thread onInterrupt =
        new Thread(
            () -> {
              progress.say(requireNonNullElse(write(), "Stopped at " + customers.summary() + "."));
              progress.say(ifInterrupted);
            });
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    String error;
    try {
      error = follow();
    } catch (InterruptedException e) {
      error = "the wait was interrupted";
    } catch (RuntimeException e) {
      error = Reasons.of(e);
    }
    progress.clear();
    String unwritten = write();
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    return new WaitEnd(
        customers.summary(), customers.outcomes(), unwritten == null ? error : unwritten);
  }

  private @Nullable String follow() throws InterruptedException {
    Instant alive = Instant.now();
    Duration pause = QUICKEST;
    while (true) {
      int before = customers.pending();
      String trouble = "the app is idle and has not seen them: check that it reads this queue";
      try {
        Status status = app.status();
        follower.round(status, () -> show(status));
        if (customers.pending() == 0) {
          return null;
        }
        show(status);
        alive = customers.pending() < before || Follower.isBusy(status) ? Instant.now() : alive;
      } catch (AppException e) {
        if (e.kind() != AppException.Kind.OUTAGE) {
          throw e;
        }
        trouble = String.valueOf(e.getMessage());
        show("Still waiting, but " + trouble, "");
      }
      if (Instant.now().isAfter(alive.plus(patience))) {
        return "gave up after " + Durations.format(patience) + ", as " + trouble;
      }
      pause = customers.pending() < before ? QUICKEST : Comparators.min(longer(pause), SLOWEST);
      Thread.sleep(pause.toMillis());
    }
  }

  private void show(Status status) {
    Instant finish = status.estimatedFinishUtc();
    show(
        customers.summary() + (status.paused() ? ", and the app is paused" : ""),
        finish != null && finish.isAfter(status.nowUtc())
            ? ", about " + Durations.format(Duration.between(status.nowUtc(), finish)) + " to go..."
            : "...");
  }

  private void show(String state, String ending) {
    progress.show(customers.size() - customers.pending(), customers.size(), state, ending);
  }

  private static Duration longer(Duration pause) {
    return pause.plus(pause.dividedBy(3));
  }

  /** Returns why it could not. */
  private @Nullable String write() {
    try {
      if (report != null) {
        report.write(customers.outcomes());
      }
      return null;
    } catch (UsageException e) {
      return e.getMessage();
    }
  }

  @Override
  public void close() {
    shelves.close();
  }
}
