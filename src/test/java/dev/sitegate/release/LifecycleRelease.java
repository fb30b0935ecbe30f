package dev.sitegate.release;

import static dev.sitegate.release.UpgradedApp.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitegate.azure.table.Azurite;
import dev.sitegate.azure.table.TableAuditLog;
import dev.sitegate.azure.table.TableLineStore;
import dev.sitegate.azure.table.TableRegisterStore;
import dev.sitegate.customer.Listing;
import dev.sitegate.customer.RegisterStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Today's app on all that release 5560277 stored. Admission is paused, as the release left it. */
final class LifecycleRelease implements AutoCloseable {
  private static final String LINE = "SiteGateLine";
  private static final String REGISTER = LINE + "Register";
  private static final String AUDIT = LINE + "Audit";

  final Recording recording = new Recording("5560277");
  final UpgradedApp app;

  private final Azurite azurite;
  private final Path templates;
  private UnaryOperator<String> withTodaysIds = UnaryOperator.identity();

  /** The templates are copied to {@code scratch}, where an edit stands for a deployment. */
  LifecycleRelease(Path scratch) throws IOException {
    templates = scratch.resolve("templates");
    try (Stream<Path> files = Files.walk(recording.templates())) {
      for (Path file : files.toList()) {
        Files.copy(file, templates.resolve(recording.templates().relativize(file)));
      }
    }
    azurite = UpgradedApp.startAzurite();
    List.of(LINE, REGISTER, AUDIT).forEach(name -> table(name).createTable());
    app =
        new UpgradedApp(
            recording,
            templates,
            Duration.ofMillis(500),
            new TableLineStore(azurite.account(), LINE));
  }

  void load() throws IOException {
    withTodaysIds = app.loadTenant();
    recording.loadInto(table(REGISTER), "register.jsonl", withTodaysIds);
    recording.loadInto(table(AUDIT), "audit.jsonl", withTodaysIds);
    // Reading the templates finds the starter file, whose stored copy the sandbox lacks.
    app.get("templates");
    app.loadWork(table(LINE), withTodaysIds, this::copyRegister);
  }

  /** The recorded rows. The app works on a copy, since the sandbox's register is in memory. */
  RegisterStore storedRegister() {
    return new TableRegisterStore(azurite.account(), REGISTER);
  }

  TableAuditLog storedAuditLog() {
    return new TableAuditLog(azurite.account(), AUDIT);
  }

  JsonNode withTodaysIds(JsonNode recorded) {
    return Recording.parse(withTodaysIds.apply(recorded.toString()));
  }

  /** The customer's site as it is now. */
  JsonNode site(String id) {
    return app.sites().at(url(id));
  }

  /** The customer's site in {@code tenant.jsonl} or {@code sites.jsonl}. */
  JsonNode site(String id, String file) {
    return Sites.withUrl(url(id), recording.lines(file));
  }

  /** Sends a message with these keys, and gives the site once it has been carried out. */
  JsonNode ask(String id, Map<String, ?> keys) {
    ObjectNode body = Recording.MAPPER.valueToTree(keys);
    String message = body.put("customerId", id).toString();
    return after(id, () -> app.send(List.of(new ServiceBusMessage(message))));
  }

  /** The site once the customer has the answer to whatever {@code asking} sends. */
  JsonNode after(String id, Runnable asking) {
    List<JsonNode> earlier = lastEnd(app.customer(id));
    asking.run();
    JsonNode customer =
        patiently()
            .until(() -> app.customer(id), now -> isAnswered(now) && !lastEnd(now).equals(earlier));
    assertThat(customer.get("state").asText()).as("%s", customer).isIn("done", "closed");
    return site(id);
  }

  void awaitAnswers(List<String> ids) {
    ids.forEach(id -> patiently().until(() -> app.customer(id), LifecycleRelease::isAnswered));
  }

  void editTemplate(String name, UnaryOperator<String> edit) throws IOException {
    Path file = templates.resolve(name + ".json");
    Files.writeString(file, edit.apply(Files.readString(file)));
  }

  @Override
  public void close() {
    app.close();
    azurite.close();
  }

  private static boolean isAnswered(JsonNode customer) {
    return customer.path("site").has("answered")
        && !List.of("waiting", "building").contains(customer.get("state").asText());
  }

  /** A retry answers the same message again, at another time. */
  private static List<JsonNode> lastEnd(JsonNode customer) {
    return List.of(customer.at("/site/answered"), customer.path("endedUtc"));
  }

  private String url(String id) {
    return app.customer(id).path("siteUrl").asText();
  }

  private TableClient table(String name) {
    return azurite.account().tableName(name).buildClient();
  }

  private void copyRegister() {
    RegisterStore from = storedRegister();
    RegisterStore to = app.sandbox.register();
    assertThat(to.replaceRollouts("", from.rollouts().rollouts())).isTrue();
    for (Listing listing : from.listings()) {
      assertThat(to.replace("", from.find(listing.customerId()).orElseThrow().record())).isTrue();
    }
  }
}
