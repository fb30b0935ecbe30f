package dev.sitegate.simulation;

import dev.sitegate.message.Change;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.Priority;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Under faults, sends what follows a customer's first message, a few at a time. */
final class SimulatedPublisher {
  private static final double SENDS = 0.3;
  private static final double HELD_UP = 0.3;
  private static final int MOST_AT_A_TIME = 4;
  private static final Duration SPREAD = Duration.ofMinutes(3);

  private final VirtualTime time;
  private final Network network;
  private final Checkers checkers;
  private final SimulatedQueue queue;
  private final RandomGenerator random;
  private int sent;

  SimulatedPublisher(
      VirtualTime time,
      Network network,
      Checkers checkers,
      SimulatedQueue queue,
      RandomGenerator random) {
    this.time = time;
    this.network = network;
    this.checkers = checkers;
    this.queue = queue;
    this.random = random;
  }

  /** Perhaps sends some. As the manual asks, none races the customer's first message. */
  void consider(CustomerRequest first) {
    if (checkers.life.isKnown(first.customerId()) && network.strikes(SENDS)) {
      for (int left = random.nextInt(MOST_AT_A_TIME); left >= 0; left--) {
        time.after(network.between(Duration.ZERO, SPREAD), () -> send(first));
      }
    }
  }

  private void send(CustomerRequest first) {
    CustomerRequest change = draw(first.customerId());
    boolean rollout = change.asked().kind() == Change.Kind.ROLLOUT;
    if (change.asked().kind() == Change.Kind.OFFBOARD) {
      checkers.customers.offboarded(first.customerId());
      checkers.order.doubt(first.customerId());
    }
    queue.submit(
        change.with(rollout ? Priority.LOW : first.buildPriority()),
        network.strikes(HELD_UP) ? network.between(Duration.ZERO, SPREAD) : Duration.ZERO);
  }

  private CustomerRequest draw(CustomerId id) {
    sent++;
    return switch (random.nextInt(8)) {
      case 0 -> CustomerRequest.bare(id, Change.Kind.OFFBOARD, null);
      case 1 -> CustomerRequest.bare(id, Change.Kind.REOPEN, null);
      case 2 -> giving(id, Change.Kind.BUILD, Set.of(Change.Part.NAME)).reapplied();
      case 3 -> giving(id, Change.Kind.UPDATE, Set.of(Change.Part.NAME));
      case 4 -> giving(id, Change.Kind.UPDATE, Set.of(Change.Part.OWNERS, Change.Part.MEMBERS));
      default ->
          checkers.customers.hasSite(id) && random.nextBoolean()
              ? CustomerRequest.bare(id, Change.Kind.ROLLOUT, "rollout-" + sent)
              : giving(id, Change.Kind.UPDATE, Set.of(Change.Part.NAME, Change.Part.MEMBERS));
    };
  }

  /** No two messages give the same value, so a site shows which one it follows. */
  private CustomerRequest giving(CustomerId id, Change.Kind kind, Set<Change.Part> parts) {
    CustomerRequest all = Workload.naming(id, "" + sent);
    return new CustomerRequest(
            id,
            parts.contains(Change.Part.NAME) ? all.name() : "",
            parts.contains(Change.Part.OWNERS) ? all.owners() : List.of(),
            parts.contains(Change.Part.MEMBERS) ? all.members() : List.of(),
            CustomerRequest.DEFAULT_TEMPLATE,
            Map.of(),
            false)
        .with(new Change(kind, EnumSet.complementOf(EnumSet.copyOf(parts)), null, null));
  }
}
