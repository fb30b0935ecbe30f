package dev.sitegate.cli;

import static java.util.Objects.requireNonNull;

import dev.sitegate.Json;
import dev.sitegate.site.Cost;
import dev.sitegate.site.Permission;
import dev.sitegate.site.Plan;
import dev.sitegate.site.Step;
import dev.sitegate.template.InvalidTemplateException;
import dev.sitegate.template.Problem;
import dev.sitegate.template.Template;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * {@code sitegate template check}: a template's every problem, or else its steps and their cost.
 */
@Command(
    name = "template",
    description = "Work with site templates.",
    subcommands = {
      TemplateDiffCommand.class,
      TemplateImportCommand.class,
      TemplatePreviewCommand.class,
      TemplatePermissionsCommand.class
    })
public final class TemplateCommand {
  /** What {@code --json} prints. */
  record Result(
      boolean valid,
      List<Problem> problems,
      List<String> fields,
      Map<String, List<String>> conditions,
      List<StepCost> steps,
      @Nullable Cost cost,
      @Nullable Cost carefulCost,
      @Nullable Cost costPerPoll,
      List<Permission> permissions) {}

  record StepCost(String name, int requests, int units, int directoryUnits, int directoryWrites) {
    static StepCost of(Step step) {
      Cost cost = step.cost();
      return new StepCost(
          step.name(),
          cost.requests(),
          cost.units(),
          cost.directoryUnits(),
          cost.directoryWrites());
    }
  }

  @Spec CommandSpec spec;

  @Command(description = "Report every error in a template, or print its steps and their cost.")
  int check(
      @Parameters(paramLabel = "FILE", description = "A template.") Path file,
      @Option(names = "--json", description = "Print the result as one JSON document.")
          boolean json) {
    PrintWriter out = spec.commandLine().getOut();
    Result result = resultFor(file);
    if (json) {
      out.println(Json.MAPPER.valueToTree(result).toPrettyString());
    } else if (result.cost() == null) {
      print(file, result.problems(), out);
    } else {
      print(file, result, result.cost(), out);
    }
    out.flush();
    return result.valid() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  /** Throws {@link InvalidTemplateException}, or {@link UsageException} if it is unreadable. */
  static Template read(Path file) {
    try {
      return Template.read(file);
    } catch (IOException e) {
      throw CustomerFile.unreadable(file, e);
    }
  }

  static void print(Path file, List<Problem> problems, PrintWriter out) {
    problems.forEach(problem -> out.println(Terminal.text(file + ": " + problem)));
  }

  private static void print(Path file, Result result, Cost cost, PrintWriter out) {
    out.println(Terminal.text(file + " is valid."));
    out.printf(
        "Fields that a message must have: %s.%n",
        result.fields().isEmpty() ? "none" : String.join(", ", result.fields()));
    result
        .conditions()
        .forEach(
            (field, values) ->
                out.println(
                    Terminal.text(
                        "It differs by %s: %s, or anything else."
                            .formatted(field, String.join(", ", values)))));
    if (!result.conditions().isEmpty()) {
      out.println(
          "Every case was checked. The fields and permissions are those of all, and the steps those of the longest.");
    }
    out.println();
    out.println("   #  Requests  SharePoint  Directory  Step");
    int number = 0;
    for (StepCost step : result.steps()) {
      out.printf(
          "%4d  %8d  %10d  %9d  %s%n",
          ++number,
          step.requests(),
          step.units(),
          step.directoryUnits(),
          Terminal.text(step.name()));
    }
    out.printf(
        "%nFor a message with one owner, a build makes %d requests. They cost %d SharePoint resource units,%nand %d units and %d writes of the directory's separate budget.%n",
        cost.requests(), cost.units(), cost.directoryUnits(), cost.directoryWrites());
    out.printf("Each further poll for the new site adds %d to SharePoint's.%n", Plan.POLL.units());
    out.printf(
        "A resumed build or a reapply looks before it writes, and costs up to %d of them.%n",
        requireNonNull(result.carefulCost()).units());
    out.printf("%nApplication permissions that the app needs for it:%n");
    result.permissions().forEach(it -> out.printf("  %-10s  %s%n", it.service(), it.role()));
  }

  private static Result resultFor(Path file) {
    try {
      Template template = read(file);
      Plan plan = template.samplePlan();
      return new Result(
          true,
          List.of(),
          template.fields(),
          template.conditions(),
          plan.steps().stream().map(StepCost::of).toList(),
          plan.cost(),
          plan.carefulCost(),
          Plan.POLL,
          template.permissions());
    } catch (InvalidTemplateException e) {
      return new Result(
          false, e.problems(), List.of(), Map.of(), List.of(), null, null, null, List.of());
    }
  }
}
