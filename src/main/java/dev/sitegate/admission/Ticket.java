package dev.sitegate.admission;

import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.customer.Sent;
import dev.sitegate.register.Edit;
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
public record Ticket(
    CustomerRequest request,
    Instant firstSeen,
    int deferCount,
    String token,
    @Nullable Sent sent,
    @Nullable Resumption resumption,
    @Nullable Caption given) {
  public Ticket(
      CustomerRequest request,
      Instant firstSeen,
      int deferCount,
      String token,
      @Nullable Sent sent) {
    this(request, firstSeen, deferCount, token, sent, null, null);
  }

  public Ticket(CustomerRequest request, Instant firstSeen, int deferCount, String token) {
    this(request, firstSeen, deferCount, token, null);
  }

  public CustomerId customerId() {
    return request.customerId();
  }

  public Caption caption() {
    return Caption.of(request, given);
  }

  public Sent whenSent() {
    return Sent.orFirstSeen(sent, firstSeen);
  }

  public Edit edit() {
    return Edit.of(request, whenSent(), firstSeen);
  }

  /** This message's turn at the gate, for another of its customer's. */
  public Ticket carrying(Edit edit, @Nullable Caption caption) {
    return new Ticket(
        edit.request(), firstSeen, deferCount, token, edit.sent(), resumption, caption);
  }

  Ticket with(Resumption earlier) {
    return new Ticket(request, firstSeen, deferCount, token, sent, earlier, given);
  }
}
