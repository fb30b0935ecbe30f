package dev.sitegate.cli;

import dev.sitegate.message.CustomerRequest;
import dev.sitegate.template.InvalidTemplateException;
import dev.sitegate.template.Template;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --template FILE}: a template that takes the place of {@code standard} for one run. */
final class TemplateOption {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--template",
      paramLabel = "FILE",
      description = "Build from this template when a message names none, or names standard.")
  @Nullable Path file;

  private @Nullable Template template;

  /** The value for SITEGATE_TEMPLATES. Throws {@link UsageException} for a bad template. */
  String checkedSetting() {
    if (file == null) {
      return "";
    }
    try {
      template = TemplateCommand.read(file);
    } catch (InvalidTemplateException e) {
      TemplateCommand.print(file, e.problems(), spec.commandLine().getErr());
      throw new UsageException("started nothing: correct the template");
    }
    // The app reads it again, and a pipe would be used up.
    if (!Files.isRegularFile(file)) {
      throw new UsageException(file + " is a pipe: give a file");
    }
    return file.toAbsolutePath().toString();
  }

  /** A customer with every field that the template needs. {@link #checkedSetting} comes first. */
  CustomerRequest madeUp(String customerId, String name) {
    return template == null
        ? CustomerRequest.of(customerId, name)
        : template.sampleRequest(customerId, name);
  }
}
