package dev.sitegate.cli;

import dev.sitegate.Json;
import dev.sitegate.cli.CustomerFile.Problem;
import dev.sitegate.cli.bus.Bus;
import dev.sitegate.cli.bus.BusFailure;
import dev.sitegate.cli.bus.BusOptions;
import dev.sitegate.cli.bus.Publisher;
import dev.sitegate.site.Templates;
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
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sitegate publish}: checks a whole file, then sends its customers to the queue. */
@Command(name = "publish", description = "Check a file of customers and send them to the queue.")
public final class PublishCommand implements Callable<Integer> {
  /** What {@code --json} prints. */
  record Result(
      String queue,
      boolean dryRun,
      long customers,
      long sent,
      List<Problem> problems,
      @Nullable String error) {}

  @Spec private CommandSpec spec;
  @Mixin private BusOptions options;

  @Parameters(paramLabel = "FILE", description = "CSV, JSON Lines or a JSON array.")
  private Path path;

  @Option(names = "--dry-run", description = "Check the file, and connect to nothing.")
  private boolean dryRun;

  @Option(names = "--json", description = "Print the result as one JSON document.")
  private boolean json;

  private long sent;

  @Override
  public Integer call() {
    String queue = options.queue();
    CustomerFile file = CustomerFile.of(path);
    List<Problem> problems = file.check(Templates.builtIn()::checkIfKnown);
    long customers = file.count();
    String error = problems.isEmpty() && !dryRun ? send(file, queue, customers) : null;
    report(new Result(queue, dryRun, customers, sent, problems, error));
    if (!problems.isEmpty()) {
      return ExitCode.USAGE;
    }
    return error == null ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  /** Returns why it stopped short, if it did. */
  private @Nullable String send(CustomerFile file, String queue, long customers) {
    Bus bus = options.bus();
    try (Publisher publisher =
        new Publisher(bus.clients(), queue, total -> progress(total, customers))) {
      bus.checkReachable();
      file.forEach(publisher::add);
    } catch (IOException e) {
      return BusFailure.unreachable(e, bus);
    } catch (UsageException e) {
      throw e;
    } catch (RuntimeException e) {
      return BusFailure.describe(e, queue);
    }
    return null;
  }

  private void progress(long total, long customers) {
    sent = total;
    if (sent < customers) {
      spec.commandLine().getErr().printf("Sent %d of %d...%n", sent, customers).flush();
    }
  }

  private void report(Result result) {
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    for (Problem problem : result.problems()) {
      err.println(Terminal.text(path + " line " + problem.line() + ": " + problem.reason()));
    }
    if (!result.problems().isEmpty()) {
      err.printf("Sent nothing: the file has %s.%n", count(result.problems().size(), "problem"));
    } else if (result.error() != null) {
      err.printf("Sent %d of %d, because %s%n", sent, result.customers(), result.error());
    } else if (!json) {
      String summary = dryRun ? "Would send %s to the queue %s.%n" : "Sent %s to the queue %s.%n";
      out.printf(summary, count(result.customers(), "customer"), result.queue());
    }
    if (json) {
      out.println(Json.write(result));
    }
    out.flush();
    err.flush();
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
