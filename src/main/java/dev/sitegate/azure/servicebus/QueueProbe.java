package dev.sitegate.azure.servicebus;

import com.azure.core.amqp.AmqpRetryOptions;
import com.azure.core.amqp.exception.AmqpErrorCondition;
import com.azure.core.amqp.exception.AmqpException;
import com.azure.core.exception.ResourceNotFoundException;
import com.azure.core.http.policy.FixedDelayOptions;
import com.azure.core.http.policy.RetryOptions;
import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import com.azure.messaging.servicebus.ServiceBusSenderClient;
import com.azure.messaging.servicebus.administration.ServiceBusAdministrationClient;
import com.azure.messaging.servicebus.administration.ServiceBusAdministrationClientBuilder;
import com.azure.messaging.servicebus.models.SubQueue;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.sitegate.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Looks at the queues. It sends, locks and settles nothing. */
public final class QueueProbe {
  public static final String QUEUES = "queues";
  public static final String PROPERTIES = "queue-properties";
  public static final String DEAD_LETTERS = "dead-letters";

  public static final String SESSION_KEYS = "session-keys";

  /** The check that dead letters fail when they ran out of deliveries. */
  public static final String LOST_LOCKS = "lost-locks";

  private static final int MAX_PEEKED = 100;
  private static final int SESSION_SAMPLE = 500;
  private static final String RESUBMIT = "list them with sitegate rejected, and resubmit them";

  private final ServiceBusClientBuilder namespace;
  private final String queue;

  public QueueProbe(ServiceBusClientBuilder namespace, String queue) {
    this.namespace =
        namespace.retryOptions(
            new AmqpRetryOptions().setMaxRetries(0).setTryTimeout(Duration.ofSeconds(10)));
    this.queue = queue;
  }

  /** Uses only the rights that the app needs anyway, and so proves that it has them. */
  public List<Finding> access() {
    String rejected = queue + CustomerQueue.REJECTED_SUFFIX;
    return List.of(
        attempt(
            queue,
            "send to and read",
            () -> {
              openSender(queue);
              try (ServiceBusReceiverClient receiver =
                  namespace.receiver().queueName(queue).buildClient()) {
                receiver.peekMessage();
              }
            }),
        attempt(rejected, "send to", () -> openSender(rejected)));
  }

  public List<Finding> deadLetters() {
    List<ServiceBusReceivedMessage> dead = peek(SubQueue.DEAD_LETTER_QUEUE, MAX_PEEKED);
    if (dead.isEmpty()) {
      return List.of(Finding.passed(DEAD_LETTERS, queue + " has no dead letters"));
    }
    List<Finding> findings = new ArrayList<>();
    findings.add(
        Finding.fault(
            DEAD_LETTERS,
            "%s has dead letters, which nothing will try again: %d%s"
                .formatted(queue, dead.size(), dead.size() < MAX_PEEKED ? "" : " or more"),
            RESUBMIT));
    long spent =
        dead.stream()
            .filter(message -> "MaxDeliveryCountExceeded".equals(message.getDeadLetterReason()))
            .count();
    if (spent > 0) {
      findings.add(
          Finding.fault(
              LOST_LOCKS,
              spent + " of the dead letters ran out of deliveries, by lost locks or failed sends",
              "check prefetchCount, the lock and its renewal, and the app's exceptions"));
    }
    return findings;
  }

  /** Names a session that is constant or hot among the queue's first messages. */
  public List<Finding> sessionKeys() {
    return List.of(SessionKeys.of(peek(SubQueue.NONE, SESSION_SAMPLE)));
  }

  /** Needs the management API, and so a right that sending and receiving do not give. */
  public static List<Finding> properties(
      ServiceBusAdministrationClientBuilder namespace, String queue, boolean sessions) {
    ServiceBusAdministrationClient management =
        namespace
            .retryOptions(new RetryOptions(new FixedDelayOptions(0, Duration.ofSeconds(1))))
            .buildClient();
    return Stream.of(queue, queue + CustomerQueue.REJECTED_SUFFIX)
        .flatMap(
            name -> {
              try {
                return QueueRules.of(management.getQueue(name), name.equals(queue), sessions)
                    .stream();
              } catch (ResourceNotFoundException e) {
                return Stream.of(missing(PROPERTIES, name));
              }
            })
        .toList();
  }

  private List<ServiceBusReceivedMessage> peek(SubQueue part, int most) {
    List<ServiceBusReceivedMessage> peeked = new ArrayList<>();
    try (ServiceBusReceiverClient receiver =
        namespace.receiver().queueName(queue).subQueue(part).buildClient()) {
      while (peeked.size() < most
          && Iterables.addAll(peeked, receiver.peekMessages(most - peeked.size()))) {
        // A peek may return fewer than there are, and the next goes on from there.
      }
    }
    return peeked;
  }

  /** An empty batch opens the link, to learn its size limit. */
  private void openSender(String name) {
    try (ServiceBusSenderClient sender = namespace.sender().queueName(name).buildClient()) {
      sender.createMessageBatch();
    }
  }

  private static Finding attempt(String name, String use, Runnable attempt) {
    try {
      attempt.run();
      return Finding.passed(QUEUES, "%s exists, and the app may %s it".formatted(name, use));
    } catch (RuntimeException e) {
      if (has(e, AmqpErrorCondition.NOT_FOUND)) {
        return missing(QUEUES, name);
      }
      if (has(e, AmqpErrorCondition.UNAUTHORIZED_ACCESS)) {
        return Finding.fault(
            QUEUES,
            "the app may not %s %s".formatted(use, name),
            "run infra/deploy-infra.sh, which assigns the Service Bus data roles");
      }
      throw e;
    }
  }

  private static Finding missing(String check, String name) {
    return Finding.fault(
        check, name + " does not exist", "run infra/deploy-infra.sh, or correct SITEGATE_QUEUE");
  }

  private static boolean has(RuntimeException failure, AmqpErrorCondition condition) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(e -> e instanceof AmqpException amqp && amqp.getErrorCondition() == condition);
  }
}
