package dev.sitegate.admission.line;

import dev.sitegate.admission.Ticket;
import dev.sitegate.customer.CustomerRequest;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A request in line, with all that a wake-up needs. */
public record Waiter(
    CustomerRequest request, Instant firstSeen, int deferCount, @Nullable Instant promotedAt) {
  public Waiter(CustomerRequest request, Instant firstSeen, int deferCount) {
    this(request, firstSeen, deferCount, null);
  }

  /** The ticket's request, as its next clone will carry it. */
  static Waiter of(Ticket ticket) {
    return new Waiter(ticket.request(), ticket.firstSeen(), ticket.deferCount() + 1);
  }

  public Place place() {
    return new Place(request.customerId(), request.shortName(), firstSeen, promotedAt);
  }

  public Waiter withDeferCount(int count) {
    return new Waiter(request, firstSeen, count, promotedAt);
  }

  public Waiter promoted(Instant at) {
    return new Waiter(request, firstSeen, deferCount, at);
  }

  Ticket ticket() {
    return new Ticket(request, firstSeen, deferCount, "");
  }
}
