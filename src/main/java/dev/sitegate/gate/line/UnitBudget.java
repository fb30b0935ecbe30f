package dev.sitegate.gate.line;

import com.google.common.collect.Comparators;
import dev.sitegate.gate.GateSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The SharePoint units that builds have been started for, each counted in full at its start.
 *
 * @param paidUntil when the budget will have earned back all that has been started
 * @param lastCost stands in for the cost of the builds to come
 * @param minutes this minute's and the last one's
 * @param hours the last day's
 */
public record UnitBudget(
    Instant paidUntil, int lastCost, List<Period> minutes, List<Period> hours) {
  static final UnitBudget NONE = new UnitBudget(Instant.EPOCH, 0, List.of(), List.of());

  /** In every size of tenant, a day's budget is worth this many minutes'. */
  public static final int MINUTES_A_DAY = 960;

  /** Sites become ready at uneven times, so some minutes spend more than was started in them. */
  public static final double HEADROOM = 0.9;

  /** How far starts may run ahead of the budget. It makes up for wake-ups that come late. */
  private static final Duration CREDIT = Duration.ofSeconds(3);

  private static final Duration MINUTE = Duration.ofMinutes(1);

  /** An hour's units count until a day after its end, wherever the tenant's day begins. */
  public static final Duration DAY = Duration.ofHours(25);

  public record Period(Instant from, int units) {}

  public int lastMinute(Instant now) {
    Instant thisMinute = now.truncatedTo(ChronoUnit.MINUTES);
    double gone = Duration.between(thisMinute, now).toMillis() / (double) MINUTE.toMillis();
    return (int)
        Math.round(
            within(minutes, MINUTE.multipliedBy(2), now)
                .mapToDouble(
                    minute -> minute.units() * (minute.from().equals(thisMinute) ? 1 : 1 - gone))
                .sum());
  }

  public int lastDay(Instant now) {
    return within(hours, DAY, now).mapToInt(Period::units).sum();
  }

  UnitBudget plus(int units, Instant now, GateSettings rules) {
    return new UnitBudget(
        Comparators.max(paidUntil, now).plus(timeToEarn(units, rules)),
        units,
        add(
            within(minutes, MINUTE.multipliedBy(2), now),
            now.truncatedTo(ChronoUnit.MINUTES),
            units),
        add(within(hours, DAY, now), now.truncatedTo(ChronoUnit.HOURS), units));
  }

  /** Units that are no build's, and so say nothing of the builds to come. */
  UnitBudget plusReads(int units, Instant now, GateSettings rules) {
    UnitBudget more = plus(units, now, rules);
    return new UnitBudget(more.paidUntil, lastCost, more.minutes, more.hours);
  }

  /** The earliest that both budgets allow a start with this many before it. */
  Instant allows(int ahead, Instant now, GateSettings rules) {
    return rules.unitsPerMinute() == null
        ? now
        : Comparators.max(minuteAllows(ahead, now, rules), dayAllows(ahead, now, rules));
  }

  Instant dayAllows(int ahead, Instant now, GateSettings rules) {
    if (rules.unitsPerMinute() == null) {
      return now;
    }
    long perDay = (long) rules.unitsPerMinute() * MINUTES_A_DAY;
    long over = lastDay(now) + (ahead + 1L) * lastCost - perDay;
    if (over <= 0 || lastDay(now) + ahead == 0) {
      return now;
    }
    Duration wholeDays = Duration.ofDays(over / perDay);
    over %= perDay;
    for (Period hour : within(hours, DAY, now).toList()) {
      over -= hour.units();
      if (over <= 0) {
        return hour.from().plus(DAY).plus(wholeDays);
      }
    }
    return now.plus(DAY).plus(wholeDays).plus(timeToEarn(over, rules));
  }

  private Instant minuteAllows(int ahead, Instant now, GateSettings rules) {
    return Comparators.max(
        now,
        Comparators.max(paidUntil, now)
            .plus(timeToEarn((long) ahead * lastCost, rules))
            .minus(CREDIT));
  }

  private static Duration timeToEarn(long units, GateSettings rules) {
    return rules.unitsPerMinute() == null
        ? Duration.ZERO
        : Duration.ofMillis(
            Math.round(units * MINUTE.toMillis() / (HEADROOM * rules.unitsPerMinute())));
  }

  private static Stream<Period> within(List<Period> periods, Duration age, Instant now) {
    return periods.stream().filter(period -> period.from().plus(age).isAfter(now));
  }

  private static List<Period> add(Stream<Period> periods, Instant from, int units) {
    Map<Instant, Integer> sums = new TreeMap<>(Map.of(from, units));
    periods.forEach(period -> sums.merge(period.from(), period.units(), Integer::sum));
    return sums.entrySet().stream().map(sum -> new Period(sum.getKey(), sum.getValue())).toList();
  }
}
