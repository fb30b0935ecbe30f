package dev.sitegate.cli.operate;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sitegate.operations.Receipt;
import dev.sitegate.site.engine.Difference;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sitegate reapply}. It overwrites people's edits only after showing them. */
@Command(
    name = "reapply",
    description = "Give a finished site its template's access, and all the content that it lacks.")
public final class ReapplyCommand implements Runnable {
  /** What {@code --overwrite --json} prints. The receipt is null without {@code --yes}. */
  record Report(List<Difference> conflicts, @JsonUnwrapped @Nullable Receipt receipt) {}

  @Mixin private AppOptions app;
  @Mixin private Output output;

  @Parameters(paramLabel = "ID", description = "The customer's ID.")
  private String id;

  @Option(
      names = "--overwrite",
      description = "Show the conflicts, to settle them the template's way.")
  private boolean overwrite;

  @Option(names = "--yes", description = "With --overwrite: go ahead after showing them.")
  private boolean yes;

  @Override
  public void run() {
    String route = AppClient.about("reapply", id);
    AppClient client = app.client();
    if (!overwrite) {
      Receipt receipt = client.act(route);
      output.result(receipt, List.of(receipt.message()));
      return;
    }
    List<Difference> conflicts =
        client.drift(AppClient.about("drift", id)).differences().stream()
            .filter(it -> it.action() == Difference.Action.CONFLICT)
            .toList();
    if (!output.json) {
      output.result(
          conflicts, List.of("Conflicts to settle the template's way: " + conflicts.size()));
      output.result(conflicts, conflicts.stream().map(it -> "  " + it.label()).toList());
    }
    Receipt receipt = yes ? client.act(route + "&overwrite=true") : null;
    output.result(
        new Report(conflicts, receipt),
        List.of(
            receipt == null
                ? "Nothing has been changed. Add --yes to go ahead."
                : receipt.message()));
  }
}
