package dev.sitegate.gate.line;

import dev.sitegate.message.Work;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * What each kind of work took and cost when it last ran. It outlasts the recent builds, so that a
 * run of quick reapplies does not make new sites look quick.
 *
 * @param latest the kind that started last, which the builds at work are taken to be
 */
public record UsualWork(Map<Work, Duration> times, Map<Work, Integer> units, Work latest) {
  static final UsualWork UNKNOWN = new UsualWork(Map.of(), Map.of(), Work.NEW);

  /**
   * A kind that has yet to complete is taken to last as long as a new site, which does the most.
   */
  public Optional<Duration> time(Work work) {
    return Optional.ofNullable(times.getOrDefault(work, times.get(Work.NEW)));
  }

  UsualWork started(Work work, int price) {
    return new UsualWork(times, with(units, work, price), work);
  }

  UsualWork measured(Work work, Duration mean) {
    return new UsualWork(with(times, work, mean), units, latest);
  }

  private static <T> Map<Work, T> with(Map<Work, T> known, Work work, T value) {
    Map<Work, T> changed = new EnumMap<>(Work.class);
    changed.putAll(known);
    changed.put(work, value);
    return changed;
  }
}
