package dev.sitegate.site;

import java.util.List;

/** The steps of one build, in order. It is fixed when the build starts, so that replay is safe. */
public record Plan(List<Step> steps) {
  public Plan {
    steps = List.copyOf(steps);
  }
}
