package dev.sitegate.customer;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The register's one row about rollouts.
 *
 * @param latest newest first
 * @param counted the latest results to be counted, since each may come twice
 */
public record Rollouts(List<Rollout> latest, List<String> counted) {
  public static final Rollouts NONE = new Rollouts(List.of(), List.of());

  private static final int MAX_ROLLOUTS = 30;
  private static final int MAX_COUNTED = 200;

  public Optional<Rollout> find(String id) {
    return latest.stream().filter(rollout -> rollout.id().equals(id)).findFirst();
  }

  /** With this one first, unless one with its ID is here. */
  public Rollouts including(Rollout rollout) {
    return find(rollout.id()).isPresent()
        ? this
        : new Rollouts(first(rollout, latest, MAX_ROLLOUTS), counted);
  }

  public Rollouts with(String id, UnaryOperator<Rollout> change) {
    return new Rollouts(
        latest.stream().map(it -> it.id().equals(id) ? change.apply(it) : it).toList(), counted);
  }

  Rollouts once(String result, String id, UnaryOperator<Rollout> change) {
    return counted.contains(result) || find(id).isEmpty()
        ? this
        : new Rollouts(with(id, change).latest, first(result, counted, MAX_COUNTED));
  }

  private static <T> List<T> first(T item, List<T> rest, int limit) {
    return Stream.concat(Stream.of(item), rest.stream()).limit(limit).toList();
  }
}
