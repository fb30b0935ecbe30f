package dev.sitegate.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitegate.Durations;
import dev.sitegate.Json;
import dev.sitegate.functions.Setting;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.simulation.BuildShape;
import dev.sitegate.simulation.CapPlan;
import dev.sitegate.simulation.PacedPlan;
import dev.sitegate.simulation.TenantBudget;
import dev.sitegate.template.InvalidTemplateException;
import dev.sitegate.template.Template;
import dev.sitegate.template.TemplateFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Works out the cap that a tenant can bear. */
@Command(
    name = "plan",
    description =
        "Estimate finish times and tenant load for a range of caps, and recommend settings.",
    showDefaultValues = true)
public final class PlanCommand implements Callable<Integer> {
  private static final int MOST = 10_000_000;

  @Spec CommandSpec spec;
  @Mixin TenantOptions tenant;

  @Option(names = "--customers", paramLabel = "N", description = "How many sites to build.")
  int customers = 1000;

  @Option(
      names = "--template",
      paramLabel = "FILE",
      description = "A template file, or the name of a shipped one.")
  String template = CustomerRequest.DEFAULT_TEMPLATE;

  @Option(names = "--json", description = "Print the plan as JSON.")
  boolean json;

  @Override
  public Integer call() {
    UsageException.checkRange("--customers", customers, MOST);
    tenant.check();
    BuildShape build = new BuildShape(readTemplate().samplePlan(), tenant.buildTime);
    TenantBudget budget = TenantBudget.forLicences(tenant.licences);
    CapPlan plan = CapPlan.of(customers, build, budget);
    PacedPlan paced = PacedPlan.of(customers, build, budget);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      ObjectNode both = Json.MAPPER.valueToTree(plan);
      out.println(both.set("paced", Json.MAPPER.valueToTree(paced)).toPrettyString());
      return ExitCode.OK;
    }
    out.printf(
        Locale.ROOT,
        "Estimate for %,d customers at %d SharePoint resource units each, with %,d units a minute and %,d a day.%n",
        customers,
        plan.unitsPerBuild(),
        plan.budget().perMinute(),
        plan.budget().perDay());
    out.printf(
        Locale.ROOT,
        "Each also spends %d directory units and %d writes, of %,d and %,d a minute.%n%n",
        plan.directoryUnitsPerBuild(),
        plan.directoryWritesPerBuild(),
        plan.budget().directoryUnitsPerMinute(),
        plan.budget().directoryWritesPerMinute());
    out.printf(
        "%5s %12s %15s %12s %11s%n",
        "Cap", "Finish in", "Minute budget", "Day budget", "Directory");
    for (CapPlan.Row row : plan.caps()) {
      out.printf(
          Locale.ROOT,
          "%5d %12s %14.0f%% %11.0f%% %10.0f%%%s%n",
          row.cap(),
          Durations.format(Duration.ofSeconds(row.finishSeconds())),
          100 * row.minuteShare(),
          100 * row.dayShare(),
          100 * row.directoryShare(),
          remark(row, plan));
    }
    out.printf("%nRecommended cap: %d. What binds is %s.%n", plan.recommendedCap(), plan.limit());
    out.printf(
        "%nUnder the line policy, pace the starts in its place. These settings finish in %s:%n  %s=%s%n  %s=%s%n",
        Durations.format(Duration.ofSeconds(paced.finishSeconds())),
        Setting.SITEGATE_UNITS_PER_MINUTE,
        paced.unitsPerMinute(),
        Setting.SITEGATE_MAX_CONCURRENT_CEILING,
        paced.ceiling());
    return ExitCode.OK;
  }

  private static String remark(CapPlan.Row row, CapPlan plan) {
    if (row.cap() == plan.recommendedCap()) {
      return "   recommended";
    }
    return row.highestShare() > 1 ? "   throttled" : "";
  }

  private Template readTemplate() {
    try {
      return Files.exists(Path.of(template)) || !template.matches("[\\w-]+")
          ? TemplateCommand.read(Path.of(template))
          : Template.read(TemplateFolder.BUILT_IN, template + ".json");
    } catch (InvalidTemplateException e) {
      TemplateCommand.print(Path.of(template), e.problems(), spec.commandLine().getErr());
      throw new UsageException("planned nothing: correct the template");
    } catch (IOException e) {
      throw new UsageException(template + " is neither a file nor a shipped template");
    }
  }
}
