package dev.sitegate.gate.line;

import dev.sitegate.message.Work;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How many wait, of each kind of work. */
public record Backlog(Map<Work, Integer> counts) {
  public static final Backlog NONE = new Backlog(Map.of());

  public static Backlog of(List<Place> places) {
    Map<Work, Integer> counts = new EnumMap<>(Work.class);
    places.forEach(place -> counts.merge(place.work(), 1, Integer::sum));
    return new Backlog(counts);
  }

  /** With a negative number, it takes them away. */
  public Backlog plus(Work work, int number) {
    Map<Work, Integer> sums = new EnumMap<>(Work.class);
    sums.putAll(counts);
    sums.merge(work, number, Integer::sum);
    sums.values().removeIf(sum -> sum == 0);
    return new Backlog(sums);
  }

  public int size() {
    return counts.values().stream().mapToInt(Integer::intValue).sum();
  }
}
