package dev.sitegate.benchmark;

import dev.sitegate.cli.Ran;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Edit;
import dev.sitegate.customer.HistoryEntry;
import dev.sitegate.customer.Lifecycle;
import dev.sitegate.customer.RecordDraft;
import dev.sitegate.functions.Setting;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import dev.sitegate.sandbox.Sandbox;
import dev.sitegate.template.Templates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.LogManager;

/** Times a rollout's preview, for sites of the standard template when it has gained a folder. */
public final class PreviewBenchmark {
  private PreviewBenchmark() {}

  /** Takes the number of sites. */
  public static void main(String[] args) throws IOException {
    LogManager.getLogManager().reset();
    Path file = Files.createTempFile("benchmark", ".json");
    file.toFile().deleteOnExit();
    Files.writeString(
        file,
        "{\"extends\": \"standard\", \"libraries\": [{\"name\": \"Documents\", \"folders\": [\"Tax\"]}]}");
    Sandbox sandbox =
        new Sandbox(
            new Sandbox.Options(
                Duration.ofMinutes(1),
                Set.of(),
                Map.of(Setting.SITEGATE_TEMPLATES, file.toString())),
            line -> {});
    Lifecycle before = new Lifecycle(Templates.builtIn(), List.of());
    for (int n = 0; n < Integer.parseInt(args[0]); n++) {
      CustomerRequest request = CustomerRequest.of("C-" + n, "Customer " + n);
      Instant now = Instant.now();
      CustomerRecord asked =
          CustomerRecord.blank(request.customerId(), now)
              .with(Edit.of(request, new MessageStamp(now, n), now));
      CustomerRecord built =
          new RecordDraft(asked, now)
              .plan("run", before.plan(asked).target())
              .end(
                  HistoryEntry.Kind.COMPLETED,
                  new CustomerRecord.Findings(
                      "g" + n, "https://contoso.example/" + n, null, List.of()))
              .done();
      sandbox.register().replace("", new RecordDraft(built, now).told(built.answers()).done());
    }

    Duration began = TemplateBenchmark.processorTime();
    Ran ran =
        Ran.sitegate(
            List.of("--url", sandbox.appUrl().toString(), "--key", sandbox.functionKey()),
            "rollout",
            "--template=standard");
    System.out.print(ran.out());
    TemplateBenchmark.report(
        "sandbox: previewed with " + sandbox.tenant().requests().size() + " requests to the tenant",
        began);
    System.exit(0);
  }
}
