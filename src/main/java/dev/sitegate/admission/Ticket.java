package dev.sitegate.admission;

import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import java.time.Instant;

/**
 * A request at the gate and, once admitted, the input of its orchestration.
 *
 * @param token tells this run from the others that reuse the customer's instance ID
 */
public record Ticket(CustomerRequest request, Instant firstSeen, int deferCount, String token) {
  public CustomerId customerId() {
    return request.customerId();
  }
}
