package dev.sitegate.cli;

import dev.sitegate.Json;
import dev.sitegate.template.DeployedTemplates;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sitegate template permissions}. The grant script reads each line's first two words. */
@Command(
    name = "permissions",
    description = "List the application permissions that the deployed templates need.")
final class TemplatePermissionsCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "PATH",
      description = "Templates or folders besides templates/, as in SITEGATE_TEMPLATES.")
  List<Path> further = new ArrayList<>();

  @Option(names = "--json", description = "Print the result as one JSON document.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    for (Path path : further) {
      if (!Files.exists(path)) {
        throw CustomerFile.unreadable(path, new NoSuchFileException(path.toString()));
      }
    }
    DeployedTemplates deployed = DeployedTemplates.read(further);
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    if (json) {
      out.println(Json.MAPPER.valueToTree(deployed).toPrettyString());
    } else if (deployed.broken().isEmpty()) {
      deployed.needed().forEach(need -> out.println(line(need)));
      if (!deployed.optional().isEmpty()) {
        err.printf("Left out, because of templates/%s:%n", DeployedTemplates.NOT_IN_USE);
        deployed.optional().forEach(need -> err.println(line(need)));
      }
    }
    deployed
        .broken()
        .forEach(
            (name, why) -> err.println(Terminal.text("template " + name + " is broken: " + why)));
    out.flush();
    err.flush();
    return deployed.broken().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static String line(DeployedTemplates.Need need) {
    return Terminal.text(
        "%-10s  %-21s  %s"
            .formatted(
                need.permission().service(),
                need.permission().role(),
                String.join(", ", need.templates())));
  }
}
