package dev.sitegate.cli.trial;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import dev.sitegate.Reasons;
import dev.sitegate.cli.follow.Outcome;
import dev.sitegate.cli.follow.WaitEnd;
import dev.sitegate.cli.operate.AppException;
import dev.sitegate.diagnostics.Observation;
import dev.sitegate.message.CustomerRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** One trial: build, read back, reapply, count again. A stage that fails ends it. */
final class Trial {
  private static final String BUILD = "build";
  private static final String MATCHES = "site-matches-plan";
  private static final String REAPPLY = "reapply";
  private static final String DOUBLED = "nothing-doubled";

  /** What is unsure, and beyond any run. */
  private static final Map<String, Observation> OUT_OF_REACH =
      ImmutableMap.of(
          "conflict-group-names",
          Observation.unobserved(
              "the refusal of a taken nickname or uniqueName would take a second group to draw"));

  private final CustomerRequest customer;
  private final Function<CustomerRequest, WaitEnd> build;
  private final ReadBack site;
  private final Consumer<String> say;
  private final Map<String, Observation> seen = new LinkedHashMap<>();

  /** {@code build} sends a request, and follows it to its end. */
  Trial(
      CustomerRequest customer,
      Function<CustomerRequest, WaitEnd> build,
      ReadBack site,
      Consumer<String> say) {
    this.customer = customer;
    this.build = build;
    this.site = site;
    this.say = say;
    List.of(BUILD, MATCHES, REAPPLY, DOUBLED)
        .forEach(stage -> seen.put(stage, Observation.unobserved("an earlier stage failed")));
  }

  TrialReport run(Supplier<Observation> peek, Supplier<Observation> sessions) {
    WaitEnd first = build.apply(customer);
    seen.put(BUILD, ending(first));
    say.accept("Reading the site back...");
    boolean read = stage(MATCHES, () -> readBack(first));
    if (read && first.allCompleted()) {
      say.accept("Reapplying its template...");
      if (stage(REAPPLY, () -> ending(build.apply(customer.reapplied())))) {
        stage(DOUBLED, site::nothingDoubled);
      }
    }
    seen.putAll(site.checks);
    seen.put("peek-by-sequence-number", peek.get());
    seen.put("sessions", sessions.get());
    seen.putAll(OUT_OF_REACH);
    return TrialReport.of(customer, site.groupId, first.outcomes().get(0).siteUrl(), seen);
  }

  /** A build that failed is read too: what it observed first may say why. */
  private Observation readBack(WaitEnd first) {
    try {
      site.read();
    } catch (AppException e) {
      if (e.kind() != AppException.Kind.NOT_FOUND || first.allCompleted()) {
        throw e;
      }
      return Observation.unobserved(
          "no build started, so nothing was seen of the tenant or Durable");
    }
    return first.allCompleted()
        ? site.matchesPlan()
        : Observation.unobserved("the build did not complete");
  }

  /** Returns whether it held. By now a group may exist, so a failure must still end in a report. */
  private boolean stage(String name, Supplier<Observation> stage) {
    Observation observation;
    try {
      observation = stage.get();
    } catch (RuntimeException e) {
      observation = Observation.broken("the trial could not go on: " + Reasons.of(e));
    }
    seen.put(name, observation);
    return Boolean.TRUE.equals(observation.held());
  }

  private static Observation ending(WaitEnd end) {
    Outcome outcome = end.outcomes().get(0);
    return end.allCompleted()
        ? Observation.holds("the message ended in " + outcome.siteUrl())
        : Observation.broken(
            Joiner.on(": ").skipNulls().join(outcome.outcome(), outcome.reason(), end.error()));
  }
}
