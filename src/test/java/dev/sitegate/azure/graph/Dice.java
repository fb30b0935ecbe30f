package dev.sitegate.azure.graph;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** Random choices, which a seed repeats. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  String oneOf(String... choices) {
    return oneOf(List.of(choices));
  }

  String oneOf(Collection<String> choices) {
    return choices.stream().sorted().toList().get(below(choices.size()));
  }

  Set<String> someOf(String... choices) {
    Set<String> some = new TreeSet<>(List.of(choices));
    some.removeIf(any -> oneIn(2));
    return some;
  }
}
