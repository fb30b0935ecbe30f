package dev.sitegate.gate.line;

import com.google.common.collect.Iterables;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The last four hours in periods of five minutes, oldest first. An idle period is left out. */
public record Activity(List<Period> periods) {
  static final Activity NONE = new Activity(List.of());
  private static final Duration PERIOD = Duration.ofMinutes(5);
  private static final Duration KEPT = Duration.ofHours(4);

  /** How many builds completed, and the SharePoint units that builds were started for. */
  public record Period(Instant fromUtc, int sites, int units) {}

  public List<Period> recent(Instant now) {
    return periods.stream().filter(period -> period.fromUtc.plus(KEPT).isAfter(now)).toList();
  }

  /** Workers' clocks differ a little, so what seems older than the last period counts for that. */
  Activity plus(int sites, int units, Instant now) {
    Instant from =
        Instant.ofEpochSecond(now.getEpochSecond() - now.getEpochSecond() % PERIOD.toSeconds());
    Period last = Iterables.getLast(periods, null);
    if (last == null || last.fromUtc.isBefore(from)) {
      return new Activity(
          Stream.concat(recent(now).stream(), Stream.of(new Period(from, sites, units))).toList());
    }
    List<Period> changed = new ArrayList<>(periods);
    changed.set(
        changed.size() - 1, new Period(last.fromUtc, last.sites + sites, last.units + units));
    return new Activity(changed);
  }
}
