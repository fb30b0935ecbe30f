package dev.sitegate.cli.operate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.cli.TemplateImportCommand;
import dev.sitegate.cli.Terminal;
import dev.sitegate.cli.UsageException;
import dev.sitegate.cli.importing.ImportException;
import dev.sitegate.cli.importing.ImportReport;
import dev.sitegate.cli.importing.ImportedTemplate;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code sitegate template export}. */
@Command(
    name = "export",
    description = "Make a template of a model site, and list what is left out. It only reads.")
public final class TemplateExportCommand implements Callable<Integer> {
  /** What {@code --json} prints. It has the template only if no file does. */
  record Result(@Nullable JsonNode template, List<ImportReport.Note> notes) {}

  @Spec CommandSpec spec;
  @Mixin SignInOptions signIn = new SignInOptions();

  @Option(names = "--url", paramLabel = "SITE", required = true, description = "The model site.")
  String site = "";

  @Option(names = "--app", paramLabel = "URL", description = "The app. Default: SITEGATE_URL.")
  @Nullable String app;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "Write a new file. Default: print the template.")
  @Nullable Path target;

  @Option(names = "--json", description = "Print the result as one JSON document.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    ImportedTemplate exported = read();
    if (target != null) {
      TemplateImportCommand.save(exported, target);
    }
    if (json) {
      Result result =
          new Result(target == null ? exported.json() : null, exported.report().notes());
      out.println(Json.MAPPER.valueToTree(result).toPrettyString());
    } else if (target == null) {
      out.print(exported.text());
      out.flush();
      print(exported, spec.commandLine().getErr());
    } else {
      print(exported, out);
      out.println(Terminal.text("Wrote " + target + "."));
    }
    return ExitCode.OK;
  }

  private ImportedTemplate read() throws IOException {
    try {
      return ImportedTemplate.from(signIn.client(app, "--app").export(site));
    } catch (ImportException e) {
      throw new UsageException(site + " " + e.getMessage());
    }
  }

  private static void print(ImportedTemplate exported, PrintWriter to) {
    exported.report().notes().forEach(note -> to.println(Terminal.text(note.toString())));
    to.println("Never exported: people, sharing, pages, files, items and the site's look.");
  }
}
