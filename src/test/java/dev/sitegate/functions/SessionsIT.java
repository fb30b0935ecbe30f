package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import dev.sitegate.Event;
import dev.sitegate.cli.Ran;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.sandbox.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The broker refuses any send without a session, so each stage here proves that it had one. */
class SessionsIT {
  @AutoClose
  private final RunningSandbox running =
      new RunningSandbox(
          Map.of(
              Setting.SITEGATE_SESSION_QUEUE, Sandbox.QUEUE, Setting.SITEGATE_DEFER_DELAYS, "1h"));

  private final Sandbox sandbox = running.sandbox;

  @Test
  void customersWhoShareASessionWaitWithoutItsLockAndAreAllBuilt() {
    sitegate("pause");
    try (var sender = sandbox.namespace().sender().queueName(Sandbox.QUEUE).buildClient()) {
      IntStream.rangeClosed(1, 5)
          .mapToObj(n -> CustomerRequest.of("C-" + n, "Customer " + n).toBody())
          .forEach(body -> sender.sendMessage(new ServiceBusMessage(body).setSessionId("crm")));
      sender.sendMessage(new ServiceBusMessage("not JSON").setSessionId("crm"));
    }

    running.awaitEvents(Event.Rejected.class, 1);
    running.awaitValue(() -> sandbox.bus().lockedSessions(Sandbox.QUEUE), Set::isEmpty);
    assertThat(sessionsIn(Sandbox.QUEUE)).hasSize(5).containsOnly("crm");
    assertThat(sessionsIn(Sandbox.REJECTED_QUEUE)).containsExactly("crm");
    assertThat(sitegate("doctor").out()).contains("\"crm\" is constant: 5 of 5 customers");

    // Their clones sleep for an hour, so only a wake-up can start them.
    sitegate("resume");
    running.awaitEvents(Event.Completed.class, 5);
    assertThat(sandbox.tenant().report().sites()).hasSize(5);
    assertThat(sandbox.bus().deadLetterCount(Sandbox.QUEUE)).isZero();
  }

  private List<String> sessionsIn(String queue) {
    return sandbox.peek(queue).stream().map(ServiceBusReceivedMessage::getSessionId).toList();
  }

  private Ran sitegate(String... args) {
    return Ran.sitegate(
        List.of("--url=" + sandbox.appUrl(), "--key=" + sandbox.functionKey()), args);
  }
}
