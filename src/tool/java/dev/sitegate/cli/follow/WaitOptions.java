package dev.sitegate.cli.follow;

import dev.sitegate.cli.bus.Bus;
import dev.sitegate.cli.operate.AppOptions;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options with which {@code publish} follows its customers. */
public final class WaitOptions {
  @Mixin private AppOptions app;

  @Option(
      names = "--wait",
      description = "Follow the customers, and list each outcome and site URL.")
  private boolean wait;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Wait, and write each customer's outcome and site URL as CSV.")
  private @Nullable Path report;

  @Option(
      names = "--give-up-after",
      paramLabel = "TIME",
      description = "Stop waiting once the app has been idle or down this long. Default: 15m.")
  private Duration patience = Duration.ofMinutes(15);

  /** Null unless a wait was asked for. Checks the report's file, and the app's URL and key. */
  public @Nullable Wait begin(Path input, Bus bus, String queue, Progress progress) {
    if (!wait && report == null) {
      return null;
    }
    Report file = report == null ? null : Report.to(report, input);
    return new Wait(app.client(), bus, queue, patience, file, progress);
  }
}
