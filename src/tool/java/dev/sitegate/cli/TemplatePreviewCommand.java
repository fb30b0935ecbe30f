package dev.sitegate.cli;

import dev.sitegate.cli.preview.PreviewPage;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.template.InvalidTemplateException;
import dev.sitegate.template.Template;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sitegate template preview}. */
@Command(name = "preview", description = "Write one HTML page that shows the site to be.")
final class TemplatePreviewCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A template.")
  Path file;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "Write the page here. Default: print it.")
  @Nullable Path target;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The customer's name. Default: ${DEFAULT-VALUE}.")
  String name = "Contoso Ltd";

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "The customer's ID. Default: ${DEFAULT-VALUE}.")
  String id = "C-1001";

  @Mixin FieldOption fields;

  @Override
  public Integer call() throws IOException {
    String page;
    try {
      Template template = TemplateCommand.read(file);
      CustomerRequest request =
          new CustomerRequest(
              new CustomerId(id),
              name,
              List.of(),
              List.of(),
              CustomerRequest.DEFAULT_TEMPLATE,
              fields.byName(),
              false);
      page = PreviewPage.of(String.valueOf(file.getFileName()), template.outline(request));
    } catch (InvalidTemplateException e) {
      TemplateCommand.print(file, e.problems(), spec.commandLine().getErr());
      return ExitCode.SOFTWARE;
    } catch (InvalidRequestException e) {
      throw new UsageException(e.reason());
    }
    PrintWriter out = spec.commandLine().getOut();
    if (target == null) {
      out.println(page);
    } else {
      write(page, target);
      out.println(Terminal.text("Wrote " + target + "."));
    }
    return ExitCode.OK;
  }

  private void write(String page, Path to) {
    try {
      if (Files.exists(to) && Files.isSameFile(file, to)) {
        throw new UsageException(to + " is the template: give --out another file");
      }
      Files.writeString(to, page);
    } catch (IOException e) {
      throw FileFailure.of(to, "written", e);
    }
  }
}
