package dev.sitegate.cli.trial;

import dev.sitegate.GraphFailure;
import dev.sitegate.cli.Terminal;
import dev.sitegate.cli.UsageException;
import dev.sitegate.cli.bus.Bus;
import dev.sitegate.cli.bus.BusFailure;
import dev.sitegate.cli.bus.BusOptions;
import dev.sitegate.cli.bus.Publisher;
import dev.sitegate.cli.follow.Outcome;
import dev.sitegate.cli.follow.Wait;
import dev.sitegate.cli.follow.WaitEnd;
import dev.sitegate.cli.operate.AppClient;
import dev.sitegate.cli.operate.AppException;
import dev.sitegate.cli.operate.AppOptions;
import dev.sitegate.cli.operate.Output;
import dev.sitegate.diagnostics.TrialCustomer;
import dev.sitegate.diagnostics.TrialTemplate;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.message.RequestParser;
import dev.sitegate.template.Template;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code sitegate trial}: proves a deployment with one made-up customer. */
@Command(
    name = "trial",
    description = "Build one real site for a made-up customer, and check what SiteGate assumes.")
public final class TrialCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private AppOptions appOptions;
  @Mixin private BusOptions busOptions;
  @Mixin private Output output;

  @Option(
      names = "--owner",
      paramLabel = "ADDRESS",
      description = "Who owns the trial's group. Default: the app's default owners.")
  private List<String> owners = new ArrayList<>();

  @Option(
      names = "--template",
      paramLabel = "NAME",
      description = "One of the app's deployed templates, to build in place of the trial's own.")
  private @Nullable String template;

  @Option(
      names = "--field",
      paramLabel = "NAME=VALUE",
      description = "A field for --template. Default: a made-up value for each that it needs.")
  private Map<String, String> fields = new LinkedHashMap<>();

  @Option(
      names = "--give-up-after",
      paramLabel = "TIME",
      description = "Stop waiting once the app has been idle or down this long. Default: 5m.")
  private Duration patience = Duration.ofMinutes(5);

  @Override
  public Integer call() {
    AppClient app = appOptions.client();
    String queue = busOptions.queue();
    Bus bus = busOptions.bus();
    CustomerRequest customer = trialCustomer(app);
    try {
      bus.checkReachable();
    } catch (IOException e) {
      throw new IllegalStateException(BusFailure.unreachable(e, bus));
    }
    if (app.status().paused()) {
      throw new IllegalStateException("the app is paused: run sitegate resume, then the trial");
    }
    say(
        "This trial makes a real Microsoft 365 group and site in the app's tenant: \"%s\"."
            .formatted(customer.name()));
    say("It waits its turn like any customer: sitegate show " + customer.customerId());
    Thread onInterrupt = new Thread(() -> say(TrialReport.cleanUp(customer, null)));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
    TrialReport report;
    try {
      report =
          new Trial(
                  customer,
                  request -> build(request, app, bus, queue),
                  new ReadBack(
                      new TrialRoute(app, customer.customerId(), patience, this::say)::read),
                  this::say)
              .run(
                  () -> PeekTrial.observe(bus.clients(), queue, customer.toBody()),
                  () -> SessionTrial.observe(bus.clients(), queue, customer.toBody()));
    } finally {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    }
    output.result(report, report.lines());
    return report.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  /** What the app would reject is a mistake in the command. */
  private CustomerRequest trialCustomer(AppClient app) {
    if (template == null && !fields.isEmpty()) {
      throw new UsageException("--field is for a template: give --template too");
    }
    CustomerRequest customer =
        template == null
            ? TrialCustomer.request(new Random(), owners)
            : TrialCustomer.request(new Random(), owners, template, fieldsFor(template, app));
    try {
      return RequestParser.parse(customer.toBody());
    } catch (InvalidRequestException e) {
      throw new UsageException(
          (fields.isEmpty() ? "--owner" : "--owner or --field") + " is not valid: " + e.reason());
    }
  }

  private Map<String, String> fieldsFor(String name, AppClient app) {
    if (!name.matches("[\\w-]+")) {
      throw new UsageException(
          "--template takes the name of a deployed template, such as client, and not a file");
    }
    try {
      Map<String, String> all =
          new LinkedHashMap<>(app.get("trial?template=" + name, TrialTemplate.class).fields());
      all.keySet()
          .removeIf(
              madeUp ->
                  fields.keySet().stream().anyMatch(given -> Template.sameField(madeUp, given)));
      all.putAll(fields);
      return all;
    } catch (AppException e) {
      if (e.kind() == AppException.Kind.NOT_FOUND) {
        throw new UsageException("" + e.getMessage());
      }
      throw e;
    }
  }

  private WaitEnd build(CustomerRequest request, AppClient app, Bus bus, String queue) {
    try (Wait wait = Wait.withoutReport(app, bus, queue, patience, this::say)) {
      try (Publisher publisher = new Publisher(bus.clients(), queue)) {
        publisher.add(request.toBody());
      } catch (RuntimeException e) {
        throw new IllegalStateException(BusFailure.describe(e, queue));
      }
      wait.expect(request.toBody());
      WaitEnd end = wait.await("The build goes on.");
      GraphFailure cause =
          end.outcomes().get(0).outcome() == Outcome.Kind.FAILED
              ? app.customer(request.customerId().value()).graph()
              : null;
      // Microsoft's support asks for the request's ID, which an outcome lacks.
      return cause == null ? end : new WaitEnd(end.summary(), end.outcomes(), cause.toString());
    }
  }

  private void say(String line) {
    spec.commandLine().getErr().printf("%s%n", Terminal.text(line)).flush();
  }
}
