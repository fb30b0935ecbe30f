package dev.sitegate.admission.line;

import dev.sitegate.admission.Ticket;
import dev.sitegate.customer.CustomerRequest;
import java.time.Instant;

/** A request in line, with all that a wake-up needs. */
public record Waiter(CustomerRequest request, Instant firstSeen, int deferCount) {
  /** The ticket's request, as its next clone will carry it. */
  static Waiter of(Ticket ticket) {
    return new Waiter(ticket.request(), ticket.firstSeen(), ticket.deferCount() + 1);
  }

  public Place place() {
    return new Place(request.customerId(), firstSeen);
  }

  Ticket ticket() {
    return new Ticket(request, firstSeen, deferCount, "");
  }
}
