package dev.sitegate.azure.servicebus;

import com.azure.core.amqp.exception.AmqpErrorCondition;
import com.azure.core.amqp.exception.AmqpException;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.message.RequestParser;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The session of each message that SiteGate sends. A queue without sessions ignores it, so no
 * sender has to know which kind it is sending to.
 */
public final class SessionIds {
  /** In UTF-16 units, where a customer's ID counts whole characters. */
  private static final int MAX_LENGTH = 128;

  private static final String NO_CUSTOMER = "sitegate-no-customer";

  private SessionIds() {}

  private static String of(CustomerId customer) {
    return customer.value().length() <= MAX_LENGTH ? customer.value() : customer.digest();
  }

  /** A body that names no customer needs one too, to reach the app and be rejected. */
  private static String of(byte[] body) {
    return customerIn(body).map(SessionIds::of).orElse(NO_CUSTOMER);
  }

  /**
   * The session that a body came in, unless it is the one that SiteGate gives, or cannot be sent.
   */
  public static @Nullable String publishers(@Nullable String session, byte[] body) {
    return Strings.isNullOrEmpty(session)
            || session.length() > MAX_LENGTH
            || session.equals(of(body))
        ? null
        : session;
  }

  /** Leaves a session that the message has, and otherwise gives it its customer's. */
  public static ServiceBusMessage ensure(ServiceBusMessage message) {
    return Strings.isNullOrEmpty(message.getSessionId())
        ? message.setSessionId(of(message.getBody().toBytes()))
        : message;
  }

  /** Whether a send failed as one does that lacks a session, or mixes those of a partition. */
  public static boolean isRefusal(RuntimeException failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            e ->
                e instanceof UnsupportedOperationException
                    || (e instanceof AmqpException amqp
                        && amqp.getErrorCondition() == AmqpErrorCondition.NOT_ALLOWED));
  }

  static Optional<CustomerId> customerIn(byte[] body) {
    try {
      return Optional.of(RequestParser.parse(body).customerId());
    } catch (InvalidRequestException e) {
      return Optional.ofNullable(e.customerId());
    }
  }
}
