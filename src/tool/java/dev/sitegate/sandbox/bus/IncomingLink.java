package dev.sitegate.sandbox.bus;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.qpid.proton.amqp.Binary;
import org.apache.qpid.proton.amqp.messaging.Accepted;
import org.apache.qpid.proton.amqp.transport.DeliveryState;
import org.apache.qpid.proton.engine.Delivery;
import org.apache.qpid.proton.engine.Receiver;
import org.apache.qpid.proton.message.Message;

/** A link on which a client sends: messages for a queue, or requests. */
final class IncomingLink implements LinkHandler {
  /** The Standard tier's limit, for a message or a batch. */
  static final int MAX_BYTES = 256 * 1024;

  private static final int CREDIT = 1000;

  private final Receiver link;
  private final BooleanSupplier busy;
  private final Function<List<Message>, Optional<String>> refusal;
  private final Consumer<Message> destination;

  IncomingLink(
      Receiver link,
      BooleanSupplier busy,
      Function<List<Message>, Optional<String>> refusal,
      Consumer<Message> destination) {
    this.refusal = refusal;
    this.link = link;
    this.busy = busy;
    this.destination = destination;
    link.flow(CREDIT);
  }

  @Override
  public void onMessage(Delivery delivery) {
    if (!delivery.isReadable() || delivery.isPartial()) {
      return;
    }
    byte[] bytes = new byte[delivery.available()];
    link.recv(bytes, 0, bytes.length);
    link.advance();
    link.flow(1);
    delivery.disposition(accept(delivery.getMessageFormat(), new Binary(bytes)));
    delivery.settle();
  }

  private DeliveryState accept(int format, Binary transfer) {
    if (transfer.getLength() > MAX_BYTES) {
      return LinkHandler.rejected(
          "amqp:link:message-size-exceeded", "The message is larger than 256 KB.");
    }
    if (busy.getAsBoolean()) {
      return LinkHandler.rejected(Throttle.SERVER_BUSY, Throttle.WORDS);
    }
    List<Message> messages = Codec.decodeTransfer(format, transfer);
    Optional<String> reason = refusal.apply(messages);
    if (reason.isPresent()) {
      return LinkHandler.rejected(NOT_ALLOWED, reason.get());
    }
    messages.forEach(destination);
    return Accepted.getInstance();
  }
}
