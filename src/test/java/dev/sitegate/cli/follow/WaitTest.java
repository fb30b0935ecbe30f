package dev.sitegate.cli.follow;

import static dev.sitegate.cli.operate.ScriptedApp.IDLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import com.azure.messaging.servicebus.ServiceBusSenderClient;
import com.azure.messaging.servicebus.models.DeadLetterOptions;
import com.google.common.collect.Iterators;
import dev.sitegate.cli.Ran;
import dev.sitegate.cli.operate.ScriptedApp;
import dev.sitegate.cli.operate.ScriptedApp.Answer;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.RequestParser;
import dev.sitegate.sandbox.bus.LocalBus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code publish --wait} against an app whose answers are scripted, and which reads no queue. */
class WaitTest {
  private static final String QUEUE = "customers";
  private static final String REJECTED = "customers-rejected";
  private static final String BEFORE = "2029-12-31T23:59:00Z";
  private static final String AFTER = "2030-01-01T00:01:00Z";
  private static final Answer UNKNOWN = new Answer(404, "application/problem+json", "{}");

  private final LocalBus bus =
      LocalBus.start(
          new LocalBus.Options(List.of(QUEUE, REJECTED), 3, Duration.ofMinutes(1), false));
  private final ServiceBusClientBuilder clients =
      new ServiceBusClientBuilder().connectionString(bus.connectionString());
  private final List<String> requests = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void stop() {
    bus.close();
  }

  @Test
  void whatHappenedBeforeThePublishIsNotItsOutcome() throws IOException {
    try (ServiceBusSenderClient sender = clients.sender().queueName(REJECTED).buildClient()) {
      sender.sendMessage(new ServiceBusMessage(customers(1).get(0)));
    }
    Iterator<Answer> answers =
        List.of(ended("failed", BEFORE), ended("cancelled", BEFORE), ended("done", AFTER))
            .iterator();
    assertThat(publish(customers(1), about(id -> answers.next()), "--wait").exit()).isZero();
  }

  @Test
  void eachCustomerIsListedWithItsOutcomeAndUrl() throws IOException {
    Answer done =
        Answer.json(
            "{\"customerId\":\"C-0\",\"state\":\"done\",\"endedUtc\":\"%s\",\"siteUrl\":\"https://x.example/c\"}"
                .formatted(AFTER));
    Ran ran =
        publish(
            customers(2),
            about(path -> path.contains("C-0") ? done : UNKNOWN),
            "--wait",
            "--give-up-after=0s");
    assertThat(ran.out().lines())
        .containsExactly(
            "C-0 completed https://x.example/c", "C-1 pending", "1 of 2 completed, 1 pending.");
  }

  @Test
  void anOldSiteAnswersAPublishButNotAReapply() throws IOException {
    assertThat(publish(customers(1), about(id -> ended("done", BEFORE)), "--wait").exit()).isZero();

    Iterator<Answer> answers = List.of(ended("done", BEFORE), ended("cancelled", AFTER)).iterator();
    List<String> reapply = List.of("{\"customerId\":\"C-0\",\"name\":\"N\",\"reapply\":true}");
    Ran ran = publish(reapply, about(id -> answers.next()), "--wait");
    assertThat(ran.exit()).isOne();
    assertThat(ran.out()).contains("0 of 1 completed, 1 cancelled");
  }

  @Test
  void anUpdateIsAnsweredNeitherByTheOldSiteNorByTheBuildThatItWaitsFor() throws IOException {
    Answer earlierMessage =
        Answer.json(
            "{\"customerId\":\"C-0\",\"state\":\"done\",\"endedUtc\":\"%s\",\"requestDigest\":\"other\"}"
                .formatted(AFTER));
    Iterator<Answer> answers =
        List.of(ended("done", BEFORE), earlierMessage, ended("cancelled", AFTER)).iterator();
    List<String> update = List.of("{\"customerId\":\"C-0\",\"name\":\"N\",\"update\":true}");
    assertThat(publish(update, about(id -> answers.next()), "--wait").out())
        .startsWith("C-0 cancelled");
  }

  @ParameterizedTest
  @CsvSource({
    "update, done, update, cancelled, cancelled",
    "update, done, update, rejected, rejected: why",
    "reapply, closed, reapply, cancelled, cancelled: the site is closed",
    "offboard, closed, offboard, completed, completed",
    "offboard, done, reopen, completed, pending",
    "reopen, closed, offboard, completed, pending"
  })
  void aChangeHasTheOutcomeOfItsOwnAnswer(
      String key, String state, String work, String outcome, String reported) {
    String change = "{\"customerId\":\"C-0\",\"name\":\"N\",\"%s\":true}".formatted(key);
    String digest = RequestParser.parse(change.getBytes(UTF_8)).digest();
    Answer site =
        Answer.json(
            """
                {"customerId":"C-0","state":"%s","endedUtc":"%s","requestDigest":"%s",
                 "site":{"template":"t","warnings":[],"answered":
                  {"requestDigest":"%s","sentUtc":"%s","work":"%s","outcome":"%s","reason":"why"}}}"""
                .formatted(state, AFTER, digest, digest, BEFORE, work, outcome));

    assertThat(publish(List.of(change), about(id -> site), "--wait", "--give-up-after=0s").out())
        .startsWith("C-0 " + reported);
  }

  @Test
  void aClosedSiteAnswersAnOrdinaryMessageAtOnceAndAChangeInItsTurn() {
    Function<String, String> outcomeOf =
        message ->
            publish(
                    List.of(message),
                    about(id -> ended("closed", BEFORE)),
                    "--wait",
                    "--give-up-after=0s")
                .out();

    assertThat(outcomeOf.apply(customers(1).get(0)))
        .startsWith("C-0 completed")
        .contains("closed already");
    assertThat(outcomeOf.apply("{\"customerId\":\"C-0\",\"offboard\":true}"))
        .startsWith("C-0 pending");
  }

  @Test
  void aChangeThatAnotherMessagesBuildTookInIsReportedWithItsWarnings() throws IOException {
    Path report = folder.resolve("report.csv");
    String update = "{\"customerId\":\"C-0\",\"update\":true,\"members\":[]}";
    String own = RequestParser.parse(update.getBytes(UTF_8)).digest();
    Map<String, String> rowByNewest =
        Map.of(
            own + " " + BEFORE, "C-0,Real,completed,,,one; two",
            "later " + AFTER, "C-0,Real,completed,,,one; two",
            "earlier " + BEFORE, "C-0,C-0,pending,,,");
    for (Map.Entry<String, String> each : rowByNewest.entrySet()) {
      String[] newest = each.getKey().split(" ", 2);
      Answer site =
          Answer.json(
              """
              {"customerId":"C-0","name":"Real","state":"done","endedUtc":"%s","requestDigest":"x",
               "site":{"template":"t","warnings":["one","two"],
                       "answered":{"requestDigest":"%s","sentUtc":"%s","work":"update"}}}"""
                  .formatted(AFTER, newest[0], newest[1]));
      publish(
          List.of(update, customers(1).get(0)),
          about(id -> site),
          "--report=" + report,
          "--give-up-after=0s");
      assertThat(Files.readAllLines(report)).endsWith(each.getValue());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "answered without a build, update, done, BEFORE, own, DURING, 1, completed",
    "answered for an earlier publish, update, done, BEFORE, own, BEFORE, 0, pending",
    "undone by a later message, reopen, closed, BEFORE, other, AFTER, 1, completed",
    "answered by the failure that stands, update, failed, BEFORE, own, DURING, 1, failed",
    "followed by a later line of the file, update, done, AFTER, last, DURING, 1, completed",
    "merged with one sent meanwhile, update, done, AFTER, other, DURING, 0, completed",
    "perhaps still behind one sent meanwhile, update, done, AFTER, other, DURING, 1, pending"
  })
  void aChangeEndsOnceItIsAnswered(
      String how,
      String key,
      String state,
      String ended,
      String newest,
      String sent,
      int waiting,
      String outcome) {
    List<String> lines =
        List.of(
            "{\"customerId\":\"C-0\",\"%s\":true,\"members\":[]}".formatted(key),
            customers(1).get(0));
    Map<String, String> values =
        Map.of(
            "BEFORE",
            BEFORE,
            "DURING",
            "2030-01-01T00:00:00Z",
            "AFTER",
            AFTER,
            "own",
            RequestParser.parse(lines.get(0).getBytes(UTF_8)).digest(),
            "last",
            RequestParser.parse(lines.get(1).getBytes(UTF_8)).digest(),
            "other",
            "other");
    Answer site =
        Answer.json(
            """
            {"customerId":"C-0","state":"%s","endedUtc":"%s","requestDigest":"x",
             "site":{"template":"t","warnings":[],
                     "answered":{"requestDigest":"%s","sentUtc":"%s","work":"update"}}}"""
                .formatted(state, values.get(ended), values.get(newest), values.get(sent)));
    Iterator<Answer> statuses =
        List.of(IDLE, Answer.json(IDLE.body().replace("{", "{\"waiting\":" + waiting + ",")))
            .iterator();
    Answer refused = new Answer(401, "", "");

    Ran ran =
        publish(
            lines,
            path -> !path.equals("/api/status") ? site : Iterators.getNext(statuses, refused),
            "--wait",
            "--give-up-after=0s");

    assertThat(ran.out()).as(how).startsWith("C-0 " + outcome);
  }

  @Test
  void aDeadLetteredChangeEndsTheWaitThoughAnotherMessagesBuildCompleted() {
    Answer site =
        Answer.json(
            "{\"customerId\":\"C-0\",\"state\":\"done\",\"endedUtc\":\"%s\",\"requestDigest\":\"other\"}"
                .formatted(AFTER));
    List<String> update = List.of("{\"customerId\":\"C-0\",\"name\":\"N\",\"update\":true}");

    assertThat(
            publish(update, about(id -> afterDeadLettering(site)), "--wait", "--give-up-after=20s")
                .out())
        .startsWith("C-0 dead-lettered");
  }

  @Test
  void aMessageThatCameTooLateIsReportedAsHavingChangedNothing() throws IOException {
    Path report = folder.resolve("report.csv");
    Function<String, Answer> builtAs =
        name ->
            Answer.json(
                "{\"customerId\":\"C-0\",\"name\":\"%s\",\"state\":\"done\",\"endedUtc\":\"%s\",\"requestDigest\":\"%s\"}"
                    .formatted(name, AFTER, CustomerRequest.of("C-0", name).digest()));

    assertThat(publish(customers(1), about(id -> builtAs.apply("Old")), "--report=" + report).out())
        .contains("changed nothing");
    assertThat(Files.readAllLines(report).get(1))
        .startsWith("C-0,Old,completed,")
        .contains("changed nothing");

    publish(customers(1), about(id -> builtAs.apply("N")), "--report=" + report);
    assertThat(Files.readAllLines(report)).endsWith("C-0,N,completed,,,");
  }

  @Test
  void aDeadLetterEndsTheWaitForItsCustomer() throws IOException {
    assertThat(
            publish(customers(1), about(id -> afterDeadLettering(UNKNOWN)), "--wait", "--json")
                .json()
                .at("/outcomes/0"))
        .hasToString(
            """
            {"customerId":"C-0","name":"N","outcome":"dead-lettered","reason":"Crashed"}""");
  }

  @Test
  void aRoundAsksAfterAFewHoweverManyWaitAndGivingUpLeavesAReport() throws IOException {
    Path report = folder.resolve("report.csv");
    Ran ran =
        publish(customers(500), about(id -> UNKNOWN), "--report=" + report, "--give-up-after=0s");

    assertThat(requests).filteredOn(path -> path.contains("customer")).hasSize(Follower.WINDOW);
    assertThat(ran.exit()).isOne();
    assertThat(ran.err()).contains("check that it reads this queue");
    assertThat(Files.readAllLines(report)).hasSize(501).endsWith("C-499,N,pending,,,");
  }

  @Test
  void nothingIsSentUnlessTheKeyAndTheReportWillDo() throws IOException {
    Path report = folder.resolve("report.csv");
    assertThat(publish(customers(1), all -> new Answer(401, "", ""), "--report=" + report).err())
        .hasLineCount(1)
        .contains("the key was refused");
    assertThat(publish(customers(1), all -> IDLE, "--report=" + report + "/x.csv").exit())
        .isEqualTo(2);
    assertThat(publish(customers(1), all -> IDLE, "--report=" + folder + "/./in.jsonl").err())
        .contains("would overwrite");
    assertThat(report).doesNotExist();
    assertThat(bus.messageCount(QUEUE)).isZero();
  }

  private Answer afterDeadLettering(Answer answer) {
    if (bus.messageCount(QUEUE) > 0) {
      try (ServiceBusReceiverClient app = clients.receiver().queueName(QUEUE).buildClient()) {
        app.deadLetter(
            app.receiveMessages(1).iterator().next(),
            new DeadLetterOptions().setDeadLetterReason("Crashed"));
      }
    }
    return answer;
  }

  private Ran publish(List<String> lines, Function<String, Answer> script, String... options) {
    try (ScriptedApp app = new ScriptedApp(script)) {
      List<String> all = new ArrayList<>(app.options());
      all.addAll(List.of(options));
      all.add("--connection-string=" + bus.connectionString());
      Ran ran = Ran.sitegate(all, "publish", Files.write(folder.resolve("in.jsonl"), lines) + "");
      requests.addAll(app.requests);
      return ran;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Function<String, Answer> about(Function<String, Answer> customer) {
    return request -> request.equals("/api/status") ? IDLE : customer.apply(request);
  }

  private static Answer ended(String state, String when) {
    return Answer.json(
        "{\"customerId\":\"C-0\",\"state\":\"%s\",\"endedUtc\":\"%s\"}".formatted(state, when));
  }

  private static List<String> customers(int count) {
    return IntStream.range(0, count)
        .mapToObj(id -> "{\"customerId\":\"C-" + id + "\",\"name\":\"N\"}")
        .toList();
  }
}
