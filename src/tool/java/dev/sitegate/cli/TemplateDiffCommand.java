package dev.sitegate.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.base.Joiner;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.sitegate.Json;
import dev.sitegate.customer.Lifecycle;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.site.engine.Difference;
import dev.sitegate.site.engine.RenameHints;
import dev.sitegate.template.InvalidTemplateException;
import dev.sitegate.template.Template;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sitegate template diff}: what a rollout would do, in every case of both templates. */
@Command(name = "diff", description = "Show what a rollout of an edited template would change.")
final class TemplateDiffCommand implements Callable<Integer> {
  /** {@code onlyFor} has the fields of one customer who gets it, unless all do. */
  record Change(@JsonUnwrapped Difference difference, @Nullable Map<String, String> onlyFor) {}

  /** What {@code --json} prints. */
  record Result(List<Change> changes, Set<String> hints) {}

  @Spec CommandSpec spec;

  @Parameters(index = "0", paramLabel = "OLD", description = "The template that sites have.")
  Path oldFile;

  @Parameters(index = "1", paramLabel = "NEW", description = "The edited template.")
  Path newFile;

  @Option(names = "--json", description = "Print the result as one JSON document.")
  boolean json;

  @Override
  public Integer call() {
    Optional<Template> old = read(oldFile);
    Optional<Template> edited = read(newFile);
    if (old.isEmpty() || edited.isEmpty()) {
      return ExitCode.SOFTWARE;
    }
    Result result = compare(old.get(), edited.get());
    PrintWriter out = spec.commandLine().getOut();
    (json ? Stream.of(Json.write(result)) : lines(result))
        .map(Terminal::text)
        .forEach(out::println);
    out.flush();
    return ExitCode.OK;
  }

  private static Result compare(Template old, Template edited) {
    Set<Map<String, String>> cases = new LinkedHashSet<>(edited.cases());
    cases.addAll(old.cases());
    SetMultimap<Difference, Map<String, String>> found = LinkedHashMultimap.create();
    Set<String> hints = new LinkedHashSet<>();
    for (Map<String, String> fields : cases) {
      List<Difference> differences = inCase(fields, old, edited);
      differences.forEach(it -> found.put(it, fields));
      hints.addAll(RenameHints.in(differences));
    }
    return new Result(
        found.keySet().stream()
            .sorted(Comparator.comparing(Difference::action))
            .map(
                it ->
                    new Change(
                        it, found.get(it).equals(cases) ? null : found.get(it).iterator().next()))
            .toList(),
        hints);
  }

  private static List<Difference> inCase(
      Map<String, String> fields, Template old, Template edited) {
    try {
      CustomerRequest before =
          old.completed(
              new CustomerRequest(
                  new CustomerId("C-1001"),
                  "Contoso Ltd",
                  List.of(),
                  List.of(),
                  CustomerRequest.DEFAULT_TEMPLATE,
                  fields,
                  false));
      CustomerRequest request = edited.completed(before);
      return Stream.concat(
              Lifecycle.diff(old, edited, request).stream(),
              Sets.difference(request.fields().keySet(), before.fields().keySet()).stream()
                  .map(
                      it ->
                          new Difference(
                              Difference.Action.CHECK,
                              "field",
                              it,
                              "a rollout leaves out a customer who lacks it")))
          .toList();
    } catch (InvalidRequestException e) {
      return List.of(
          new Difference(
              Difference.Action.NOT_APPLIED,
              "template",
              "",
              "customers' fields may not suit it: " + e.reason()));
    }
  }

  private static Stream<String> lines(Result result) {
    if (result.changes.isEmpty()) {
      return Stream.of("A rollout would change nothing.");
    }
    return Stream.concat(
        result.changes.stream().map(it -> it.difference.label() + customers(it.onlyFor)),
        result.hints.stream());
  }

  private static String customers(@Nullable Map<String, String> fields) {
    if (fields == null) {
      return "";
    }
    return fields.isEmpty()
        ? ", for example when no condition holds"
        : ", for example when " + Joiner.on(" and ").withKeyValueSeparator(" is ").join(fields);
  }

  private Optional<Template> read(Path file) {
    try {
      return Optional.of(TemplateCommand.read(file));
    } catch (InvalidTemplateException e) {
      TemplateCommand.print(file, e.problems(), spec.commandLine().getErr());
      return Optional.empty();
    }
  }
}
