package dev.sitegate.sandbox.bus;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.qpid.proton.amqp.Binary;
import org.apache.qpid.proton.amqp.messaging.AmqpValue;
import org.apache.qpid.proton.message.Message;
import org.jspecify.annotations.Nullable;

/** The operations that a client asks of {@code <queue>/$management}. */
record ManagementNode(BusQueue queue) {
  private static final int MAX_PEEK = 250;

  ManagementReply answer(Message request) {
    String operation = field(request.getApplicationProperties().getValue(), "operation").toString();
    Object body = ((AmqpValue) request.getBody()).getValue();
    if (operation.matches("com.microsoft:(schedule|peek)-message")
        && queue.throttle.refusesRequest()) {
      return ManagementReply.error(503, Throttle.SERVER_BUSY, Throttle.WORDS);
    }
    return switch (operation) {
      case "com.microsoft:schedule-message" -> schedule((List<?>) field(body, "messages"));
      case "com.microsoft:cancel-scheduled-message" ->
          cancel((long[]) field(body, "sequence-numbers"));
      case "com.microsoft:peek-message" ->
          peek(
              (Number) field(body, "from-sequence-number"),
              (Number) field(body, "message-count"),
              ((Map<?, ?>) body).get("session-id"));
      case "com.microsoft:renew-lock" -> renew((UUID[]) field(body, "lock-tokens"));
      case "com.microsoft:renew-session-lock" -> renewSession((String) field(body, "session-id"));
      default ->
          ManagementReply.error(501, "amqp:not-implemented", "The sandbox lacks " + operation);
    };
  }

  private ManagementReply schedule(List<?> entries) {
    List<Message> messages =
        entries.stream().map(entry -> Codec.decode((Binary) field(entry, "message"))).toList();
    Optional<String> refusal = queue.refusal(messages);
    if (refusal.isPresent()) {
      return ManagementReply.error(400, LinkHandler.NOT_ALLOWED, refusal.get());
    }
    Long[] sequenceNumbers = messages.stream().map(queue::send).toArray(Long[]::new);
    return ManagementReply.ok(Map.of("sequence-numbers", sequenceNumbers));
  }

  private ManagementReply cancel(long[] sequenceNumbers) {
    Arrays.stream(sequenceNumbers).forEach(queue::cancelScheduled);
    return ManagementReply.ok(Map.of());
  }

  private ManagementReply peek(Number from, Number count, @Nullable Object session) {
    List<Map<String, Binary>> page =
        queue.peek(from.longValue(), Math.min(count.intValue(), MAX_PEEK), session).stream()
            .map(message -> Map.of("message", message.toWire(null)))
            .toList();
    return page.isEmpty()
        ? ManagementReply.NO_CONTENT
        : ManagementReply.ok(Map.of("messages", page));
  }

  private ManagementReply renew(UUID[] tokens) {
    List<Date> expirations = new ArrayList<>();
    for (UUID token : tokens) {
      Optional<Instant> until = queue.renew(token);
      if (until.isEmpty()) {
        return ManagementReply.error(410, LinkHandler.LOCK_LOST, "The lock has expired.");
      }
      expirations.add(Date.from(until.get()));
    }
    return ManagementReply.ok(Map.of("expirations", expirations.toArray(Date[]::new)));
  }

  private ManagementReply renewSession(String id) {
    return queue
        .sessions
        .renew(id)
        .map(until -> ManagementReply.ok(Map.of("expiration", Date.from(until))))
        .orElse(ManagementReply.error(410, SessionLink.SESSION_LOCK_LOST, "The lock has expired."));
  }

  private static Object field(Object map, String name) {
    return requireNonNull(((Map<?, ?>) map).get(name), name);
  }
}
