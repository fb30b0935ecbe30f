package dev.sitegate.admission.line;

import dev.sitegate.customer.CustomerId;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who holds the slots. It is stored as one value and changed by one conditional write, which is
 * what makes the cap exact on any number of workers.
 */
public record Slots(List<Claim> claims, List<Eviction> evictions) {
  public static final Slots EMPTY = new Slots(List.of(), List.of());

  /**
   * One run's hold on a slot.
   *
   * @param renewedAt when it was claimed or, if {@code confirmed}, when the build last renewed it
   */
  public record Claim(CustomerId customerId, String token, Instant renewedAt, boolean confirmed) {}

  /** A run that lost its slot for being stuck. It counts as failed, whatever Durable says. */
  public record Eviction(CustomerId customerId, String token, Instant at) {}

  public int free(int cap) {
    return Math.max(0, cap - claims.size());
  }

  /** The places at the head of the line that have a free slot each. */
  List<Place> dueToStart(List<Place> head, int cap) {
    Set<CustomerId> holders = claims.stream().map(Claim::customerId).collect(Collectors.toSet());
    return head.stream()
        .filter(place -> !holders.contains(place.customerId()))
        .limit(free(cap))
        .toList();
  }

  /** Of the active instances, those that hold no slot and have not been evicted. */
  Set<String> strays(Set<String> active) {
    Set<String> strays = new LinkedHashSet<>(active);
    claims.forEach(claim -> strays.remove(claim.customerId().instanceId()));
    evictions.forEach(eviction -> strays.remove(eviction.customerId().instanceId()));
    return strays;
  }

  public Optional<Claim> claim(String token) {
    return claims.stream().filter(claim -> claim.token().equals(token)).findFirst();
  }

  public Optional<Eviction> eviction(String token) {
    return evictions.stream().filter(eviction -> eviction.token().equals(token)).findFirst();
  }

  Slots with(Claim claim) {
    return new Slots(plus(withoutClaim(claim.token()).claims, claim), evictions);
  }

  Slots with(Eviction eviction) {
    return new Slots(
        withoutClaim(eviction.token()).claims,
        plus(withoutEviction(eviction.token()).evictions, eviction));
  }

  Slots withoutClaim(String token) {
    return new Slots(
        claims.stream().filter(claim -> !claim.token().equals(token)).toList(), evictions);
  }

  Slots withoutEviction(String token) {
    return new Slots(
        claims, evictions.stream().filter(eviction -> !eviction.token().equals(token)).toList());
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
