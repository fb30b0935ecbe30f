package dev.sitegate.gate;

import dev.sitegate.customer.Edit;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request at the gate and, once admitted, the input of its orchestration.
 *
 * @param token tells this run from the others that reuse the customer's instance ID
 * @param sent null in the history of a build that began before it was kept
 * @param resumption null unless the run before gave up its slot to wait for the tenant
 * @param given the register's caption for a change
 */
public record BuildInput(
    CustomerRequest request,
    Instant firstSeen,
    int deferCount,
    String token,
    @Nullable MessageStamp sent,
    @Nullable Resumption resumption,
    @Nullable Caption given) {
  public BuildInput(
      CustomerRequest request,
      Instant firstSeen,
      int deferCount,
      String token,
      @Nullable MessageStamp sent) {
    this(request, firstSeen, deferCount, token, sent, null, null);
  }

  public BuildInput(CustomerRequest request, Instant firstSeen, int deferCount, String token) {
    this(request, firstSeen, deferCount, token, null);
  }

  public CustomerId customerId() {
    return request.customerId();
  }

  public Caption caption() {
    return Caption.of(request, given);
  }

  public MessageStamp whenSent() {
    return MessageStamp.orFirstSeen(sent, firstSeen);
  }

  public Edit edit() {
    return Edit.of(request, whenSent(), firstSeen);
  }

  /** This message's turn at the gate, for another of its customer's. */
  public BuildInput carrying(Edit edit, @Nullable Caption caption) {
    return new BuildInput(
        edit.request(), firstSeen, deferCount, token, edit.sent(), resumption, caption);
  }

  BuildInput with(Resumption earlier) {
    return new BuildInput(request, firstSeen, deferCount, token, sent, earlier, given);
  }
}
