package dev.sitegate.simulation;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.sitegate.customer.Result;
import dev.sitegate.customer.SiteSpec;
import dev.sitegate.message.Change;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks that a site follows its messages in the order sent, and that they get results (G1). It
 * compares what was sent with what builds gave the site, and never reads the register.
 */
final class LifeChecker {
  private enum Key {
    NAME,
    MEMBERS,
    CLOSED;

    Object of(SiteSpec site) {
      return this == CLOSED ? site.closed() : of(site.request());
    }

    Object of(CustomerRequest message) {
      return switch (this) {
        case NAME -> message.name();
        case MEMBERS -> message.members();
        case CLOSED -> message.asked().kind() == Change.Kind.OFFBOARD;
      };
    }

    boolean isIn(CustomerRequest message) {
      Change change = message.asked();
      return this == CLOSED
          ? change.kind() == Change.Kind.OFFBOARD || change.kind() == Change.Kind.REOPEN
          : !change.leftOut().contains(Change.Part.valueOf(name()));
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private record Message(CustomerRequest request, MessageStamp sent, Set<Result.Kind> results) {
    /** An ordinary message or a reapply sets a value only while there is no site. */
    boolean binds() {
      return request.asked().kind() != Change.Kind.BUILD;
    }

    boolean canCause(Instant builtAt) {
      return (binds() || request.reapply() || sent.at().isBefore(builtAt))
          && !results.equals(Set.of(Result.Kind.REJECTED));
    }
  }

  private static final class Life {
    final List<Message> messages = new ArrayList<>();

    /** For each key, the oldest message that the site's value can have come from. */
    final Map<Key, MessageStamp> follows = new EnumMap<>(Key.class);

    /** For each change to the site, the messages that can have caused it. */
    final List<List<Message>> effects = new ArrayList<>();

    Optional<SiteSpec> site = Optional.empty();
    Instant builtAt = Instant.MAX;
    Instant lastClosed = Instant.MIN;
    boolean cancelled;
  }

  private final Violations violations;
  private final InstantSource clock;
  private final Map<CustomerId, Life> lives = new LinkedHashMap<>();
  private final Map<String, Message> byCorrelationId = new HashMap<>();
  private final Set<CustomerId> known = new HashSet<>();
  private Instant registerLost = Instant.MIN;

  LifeChecker(Violations violations, InstantSource clock) {
    this.violations = violations;
    this.clock = clock;
  }

  void sent(CustomerRequest request, MessageStamp sent) {
    Message message = new Message(request, sent, EnumSet.noneOf(Result.Kind.class));
    life(request.customerId()).messages.add(message);
    byCorrelationId.put(String.valueOf(sent.correlationId()), message);
  }

  /** The gate has taken in a message of the customer's. */
  void admitted(CustomerId id) {
    known.add(id);
  }

  boolean isKnown(CustomerId id) {
    return known.contains(id);
  }

  boolean hasChanges(CustomerId id) {
    return life(id).messages.stream().anyMatch(Message::binds);
  }

  void told(Result result) {
    Message message = byCorrelationId.get(result.correlationId());
    if (message == null || !message.request().customerId().equals(result.customerId())) {
      violations.add(Guarantee.G1, result.customerId() + " got a result for no message of its own");
      return;
    }
    message.results().add(result.outcome());
    Life life = life(message.request().customerId());
    if (result.outcome() == Result.Kind.FAILED
        && !message.binds()
        && !message.request().reapply()) {
      life.builtAt = Instant.MAX; // Even after its last step, a failed build can be corrected.
    }
    if (result.outcome() == Result.Kind.REJECTED && !life.cancelled && !wasEverLost()) {
      violations.add(
          Guarantee.G1, result.customerId() + " was rejected: " + result.site().reason());
    }
  }

  void cancelled(CustomerId id) {
    life(id).cancelled = true;
  }

  void registerLost() {
    registerLost = clock.instant();
  }

  /** A build has carried out the last step of its plan. */
  void applied(SiteSpec now) {
    CustomerId id = now.request().customerId();
    Life life = life(id);
    SiteSpec before = life.site.orElseGet(() -> SiteSpec.none(id));
    boolean first = life.site.isEmpty();
    life.site = Optional.of(now);
    if (!now.closed()) {
      life.builtAt = Comparators.min(life.builtAt, clock.instant());
    }
    if (before.closed()) {
      life.lastClosed = clock.instant();
    }
    for (Key key : Key.values()) {
      if (key.of(now).equals(key.of(before))) {
        continue;
      }
      MessageStamp followed = life.follows.get(key);
      List<Message> causes =
          life.messages.stream()
              .filter(it -> key.isIn(it.request()) && key.of(it.request()).equals(key.of(now)))
              .filter(it -> followed == null || it.sent().isAfter(followed))
              .filter(it -> it.canCause(life.builtAt))
              .toList();
      boolean lostWithTheRegister =
          followed != null
              && isForgotten(followed)
              && key.of(now).equals(key.of(SiteSpec.none(id)));
      if (!causes.isEmpty() && !lostWithTheRegister) {
        life.follows.put(key, causes.get(0).sent());
        // An update that a closed site has kept gets no result of its own.
        boolean kept = key != Key.CLOSED && !causes.get(0).sent().at().isAfter(life.lastClosed);
        if (!kept && (first || causes.get(0).binds())) {
          life.effects.add(causes);
        }
      } else if (followed != null && !isForgotten(followed)) {
        violations.add(Guarantee.G1, "%s had its %s undone, to %s".formatted(id, key, key.of(now)));
      } else {
        life.follows.remove(key);
      }
    }
  }

  /** For when the simulation is over. */
  void checkEnds() {
    lives.forEach(
        (id, life) -> {
          if (!life.cancelled) {
            EnumSet.allOf(Key.class).forEach(key -> checkEnd(id, life, key));
            life.effects.forEach(causes -> checkTold(id, causes));
          }
        });
  }

  private void checkEnd(CustomerId id, Life life, Key key) {
    SiteSpec site = life.site.orElseGet(() -> SiteSpec.none(id));
    // A closed site keeps an update for when it is reopened.
    if (key != Key.CLOSED && site.closed()) {
      return;
    }
    for (Message message : Lists.reverse(life.messages)) {
      if (!key.isIn(message.request())) {
        continue;
      }
      if (key.of(message.request()).equals(key.of(site)) || isForgotten(message.sent())) {
        return;
      }
      if (message.binds()) {
        // A publisher who was told of a failure knows that the site may not have followed.
        if (message.results().isEmpty() || message.results().contains(Result.Kind.COMPLETED)) {
          violations.add(
              Guarantee.G1,
              "%s ended with %s %s, against message %d"
                  .formatted(id, key, key.of(site), message.sent().sequence()));
        }
        return;
      }
    }
  }

  private void checkTold(CustomerId id, List<Message> causes) {
    if (causes.stream().allMatch(it -> it.results().isEmpty() && !isForgotten(it.sent()))) {
      violations.add(
          Guarantee.G1,
          "%s got no result for message %d".formatted(id, causes.get(0).sent().sequence()));
    }
  }

  /** A lost register forgets the order of the messages so far, and which are owed a result. */
  private boolean isForgotten(MessageStamp sent) {
    return !sent.at().isAfter(registerLost);
  }

  private boolean wasEverLost() {
    return registerLost.isAfter(Instant.MIN);
  }

  private Life life(CustomerId id) {
    return lives.computeIfAbsent(id, key -> new Life());
  }
}
