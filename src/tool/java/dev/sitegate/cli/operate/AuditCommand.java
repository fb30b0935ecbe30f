package dev.sitegate.cli.operate;

import com.google.common.collect.Streams;
import dev.sitegate.Json;
import dev.sitegate.audit.AuditEntry;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sitegate audit}: who did what, and what each message changed, newest first. */
@Command(
    name = "audit",
    description = "Show what operators have done and what messages have changed, newest first.")
public final class AuditCommand implements Runnable {
  private static final int PAGE = 1000;
  private static final int SHOWN = 50;

  @Mixin private AppOptions app;
  @Mixin private Output output;

  @Parameters(
      paramLabel = "ID",
      arity = "0..1",
      description = "Only what was done to this customer.")
  private @Nullable String id;

  @Option(names = "--all", description = "Every entry, and not just the latest 50.")
  private boolean all;

  @Override
  public void run() {
    String route =
        (id == null ? "audit?" : AppClient.about("audit", id) + "&")
            + "limit="
            + (all ? PAGE : SHOWN)
            + "&after=";
    AppClient client = app.client();
    List<AuditEntry> entries = new ArrayList<>();
    String next = "";
    do {
      AuditEntry.Page page = client.get(route + next, AuditEntry.Page.class);
      entries.addAll(page.entries());
      next = page.next();
    } while (all && next != null);
    output.result(
        new AuditEntry.Page(entries, next), entries.stream().flatMap(AuditCommand::lines).toList());
    if (!output.json && (entries.isEmpty() || next != null)) {
      output.remark(
          entries.isEmpty() ? "Nothing is on record." : "There are older ones: add --all.");
    }
  }

  private static Stream<String> lines(AuditEntry entry) {
    Stream<String> details =
        Streams.concat(
            Stream.ofNullable(entry.messageId()).map(id -> "message ID: " + id),
            Stream.ofNullable(entry.correlationId()).map(id -> "CorrelationId: " + id),
            Stream.ofNullable(entry.changes()).flatMap(List::stream).map(AuditCommand::line));
    return Stream.concat(Stream.of(line(entry)), details.map(detail -> "    " + detail));
  }

  private static String line(AuditEntry.Change change) {
    Function<List<String>, String> shown =
        values -> values.isEmpty() ? "(none)" : String.join(", ", values);
    return "%s: %s -> %s%s"
        .formatted(
            change.key(),
            shown.apply(change.before()),
            shown.apply(change.after()),
            change.unchanged() == 0 ? "" : ", beside " + change.unchanged() + " who stay");
  }

  private static String line(AuditEntry entry) {
    return "%s  %-28s  %-12s  %-14s  %-9s  %s"
        .formatted(
            entry.atUtc().truncatedTo(ChronoUnit.SECONDS),
            entry.by(),
            entry.action(),
            Objects.toString(entry.customerId(), Objects.toString(entry.subject(), "")),
            Json.nameOf(entry.result()),
            Objects.toString(entry.message(), ""))
        .stripTrailing();
  }
}
