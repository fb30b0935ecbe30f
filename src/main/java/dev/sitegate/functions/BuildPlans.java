package dev.sitegate.functions;

import dev.sitegate.admission.Registrar;
import dev.sitegate.admission.Ticket;
import dev.sitegate.azure.durable.Activities;
import dev.sitegate.azure.graph.Experiments;
import dev.sitegate.register.Applied;
import dev.sitegate.register.Lifecycle;
import dev.sitegate.site.FileStore;
import dev.sitegate.site.Plan;
import dev.sitegate.site.template.Templates;
import dev.sitegate.site.trial.TrialCustomer;
import dev.sitegate.site.trial.TrialTemplate;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** Makes the plan that an orchestration is given, for a build or for a trial's read-back. */
final class BuildPlans {
  private final Supplier<Registrar> registrar;
  private final Supplier<Templates> templates;
  private final Supplier<Settings> settings;
  private final Supplier<FileStore> files;
  private final RandomGenerator random;

  BuildPlans(
      Supplier<Registrar> registrar,
      Supplier<Templates> templates,
      Supplier<Settings> settings,
      Supplier<FileStore> files,
      RandomGenerator random) {
    this.registrar = registrar;
    this.templates = templates;
    this.settings = settings;
    this.files = files;
    this.random = random;
  }

  Activities.Planned plan(Ticket ticket) {
    Lifecycle.Planned planned = registrar.get().plan(ticket);
    Applied target = planned.target();
    if (target != null
        && !target.spec().closed()
        && !templates.get().keepFiles(target.spec().request(), files)) {
      planned = registrar.get().plan(ticket);
    }
    return withExperiments(planned.plan(), ticket);
  }

  /** What a trial's first build was given. Unlike {@link #plan}, it records and copies nothing. */
  Activities.Planned trialPlan(Ticket ticket) {
    return withExperiments(
        templates.get().plan(ticket.request(), settings.get().defaultOwners()), ticket);
  }

  TrialTemplate trialTemplate(String name) {
    return new TrialTemplate(
        templates.get().sampleFields(TrialCustomer.request(random, List.of(), name, Map.of())));
  }

  private Activities.Planned withExperiments(Plan plan, Ticket ticket) {
    return new Activities.Planned(
        Experiments.addedTo(plan, ticket.customerId()), settings.get().patience());
  }
}
