package dev.sitegate.cli.operate;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sitegate.cli.UsageException;
import dev.sitegate.gate.Policy;
import dev.sitegate.operations.LinePage;
import dev.sitegate.operations.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sitegate status}: the slots, the head of the line and the latest failures. */
@Command(name = "status", description = "Show the builds at work, who waits, and what failed.")
public final class StatusCommand implements Callable<Integer> {
  /** What {@code --json} prints. */
  record Snapshot(@JsonUnwrapped Status status, List<LinePage.Entry> line) {}

  private static final int HEAD = 5;
  private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(5);
  private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);
  private static final String CLEAR_SCREEN = "\033[H\033[J";

  @Mixin private AppOptions app;
  @Mixin private Output output;

  @Option(names = "--watch", description = "Refresh until Ctrl-C.")
  private boolean watch;

  @Option(
      names = "--every",
      paramLabel = "TIME",
      defaultValue = "3s",
      description = "How often --watch refreshes. Default: ${DEFAULT-VALUE}.")
  private Duration every;

  @Override
  public Integer call() throws InterruptedException {
    if (every.compareTo(SHORTEST_INTERVAL) < 0) {
      throw new UsageException("--every must be at least 100ms");
    }
    AppClient client = app.client();
    show(read(client));
    Instant answered = Instant.now();
    boolean told = false;
    // The error is a closed pipe, as in: sitegate status --watch | head
    while (watch && !output.out().checkError()) {
      Thread.sleep(every.toMillis());
      try {
        show(read(client));
        answered = Instant.now();
        told = false;
      } catch (AppException e) {
        if (e.kind() != AppException.Kind.OUTAGE
            || Instant.now().isAfter(answered.plus(LONGEST_OUTAGE))) {
          throw e;
        }
        if (!told) {
          output.remark("Still watching, but " + e.getMessage());
        }
        told = true;
      }
    }
    return ExitCode.OK;
  }

  private static Snapshot read(AppClient client) {
    Status status = client.status();
    return new Snapshot(
        status,
        status.policy() == Policy.LINE
            ? client.get("line?limit=" + HEAD, LinePage.class).waiters()
            : List.of());
  }

  private void show(Snapshot snapshot) {
    if (watch && !output.json) {
      output.out().print(Ansi.AUTO.enabled() ? CLEAR_SCREEN : System.lineSeparator());
    }
    output.result(snapshot, new StatusText(snapshot.status(), snapshot.line()).lines());
  }
}
