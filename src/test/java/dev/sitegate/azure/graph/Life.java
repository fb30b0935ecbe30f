package dev.sitegate.azure.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sitegate.Json;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.customer.RequestParser;
import dev.sitegate.customer.Sent;
import dev.sitegate.register.AdoptPrefixes;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Lifecycle;
import dev.sitegate.register.Wishes;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.sandbox.tenant.TenantAdmin;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.template.Templates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** One customer's record, taken through its messages against the stand-in. */
final class Life {
  static final String LEGACY = TenantAdmin.EXISTING_SITES;

  final Builds builds;
  final CustomerId id;
  CustomerRecord record;
  Lifecycle lifecycle = with(Templates.builtIn());
  Site site = Site.UNKNOWN;
  BiFunction<Step, Site, StepResult> activity;

  private CustomerRequest latest;
  private int sequence;

  Life(Builds builds, String id) {
    this.builds = builds;
    this.id = new CustomerId(id);
    record = CustomerRecord.blank(this.id, Instant.EPOCH);
    latest = record.wanted().request();
    activity = builds.tenant::run;
  }

  /** Deploys a template, written with ' for ". */
  void deploy(Path folder, String name, String json) {
    try {
      Files.writeString(folder.resolve(name + ".json"), spelt(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    lifecycle = with(Templates.with(folder.toString()));
  }

  /** Accepts a message's keys, in which {@code ann@} is a user. */
  Life send(String keys) {
    latest = RequestParser.parse(spelt("{'customerId':'" + id + "'," + keys + "}").getBytes(UTF_8));
    CustomerRecord next =
        record.with(
            new CustomerRecord.Asked(latest, new Sent(Instant.EPOCH, ++sequence)),
            CustomerRecord.State.WAITING,
            Instant.EPOCH);
    lifecycle.check(next);
    record = next;
    return this;
  }

  Lifecycle.Planned plan() {
    return lifecycle.plan(record, latest);
  }

  int price() {
    return lifecycle.price(record, latest);
  }

  /** Runs one build for all that has been sent. */
  StepResult run() {
    Lifecycle.Planned planned = plan();
    record = record.planned("run", planned.target(), Instant.EPOCH);
    StepResult result = builds.run(planned.plan().steps(), activity);
    if (result instanceof StepResult.Done done) {
      site = done.site();
      record =
          record.ended(
              CustomerRecord.State.DONE,
              planned.target(),
              new CustomerRecord.Findings(site.groupId(), site.url(), null, List.of()),
              record.askers(),
              Instant.EPOCH);
    }
    record = Json.read(Json.write(record), CustomerRecord.class);
    return result;
  }

  void build(String keys) {
    Builds.done(send(keys).run());
  }

  /** Leaves what the tenant's marker tells. */
  void loseRegister() {
    FinishedSite found = builds.tenant.findFinishedSite(id).orElseThrow();
    CustomerRequest request =
        new CustomerRequest(
            id,
            requireNonNull(found.name()),
            List.of(),
            List.of(),
            found.template() == null ? CustomerRequest.DEFAULT_TEMPLATE : found.template(),
            Map.of(),
            false);
    record =
        CustomerRecord.finished(
            lifecycle.assumed(new Wishes(request, found.closed(), Map.of())),
            new CustomerRecord.Findings(found.groupId(), found.url(), null, List.of()),
            Instant.EPOCH);
  }

  void byHand(boolean add, String role, String name) {
    String group = requireNonNull(site.groupId());
    if (add) {
      builds.local.admin().addPerson(group, role, name + "@contoso.example");
    } else {
      builds.local.admin().removePerson(group, role, name + "@contoso.example");
    }
  }

  SiteReport report() {
    return builds.onlySite();
  }

  /** Such as {@code ann / ann bob}: the owners, then the members. */
  String people() {
    return names(report().owners()) + " / " + names(report().members());
  }

  /** So many members, as a message lists them. */
  static String many(int count) {
    return IntStream.range(0, count).mapToObj("'m%d@'"::formatted).collect(joining(","));
  }

  private static String names(List<String> addresses) {
    return String.join(
        " ", addresses.stream().map(it -> it.replaceAll("@.*", "")).sorted().toList());
  }

  static String spelt(String json) {
    return json.replace("@'", "@contoso.example'").replace('\'', '"');
  }

  private static Lifecycle with(Templates templates) {
    return new Lifecycle(templates, List.of("admin@contoso.example"), AdoptPrefixes.parse(LEGACY));
  }
}
