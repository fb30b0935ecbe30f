package dev.sitegate;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations as people write them in settings and options: {@code 30s}, {@code 1.5h}, {@code 7d}.
 */
public final class Durations {
  private static final Pattern FORM = Pattern.compile("(\\d{1,7}(?:\\.\\d+)?) *(ms|s|m|h|d)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Duration LONGEST = Duration.ofDays(3650);

  private Durations() {}

  /** Throws {@link IllegalArgumentException} with a message for the user. */
  public static Duration parse(String text) {
    Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!form.matches()) {
      throw new IllegalArgumentException("write a number and a unit, such as 30s, 5m, 6h or 7d");
    }
    Duration duration =
        Duration.ofMillis(
            Math.round(
                Double.parseDouble(form.group(1)) * requireNonNull(MILLIS.get(form.group(2)))));
    if (duration.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException("use at most 3650d");
    }
    return duration;
  }

  /** Rounded for reading, in the two largest units that it has. */
  public static String format(Duration duration) {
    if (duration.toDays() > 0) {
      return duration.toDays() + "d " + duration.toHoursPart() + "h";
    }
    if (duration.toHours() > 0) {
      return duration.toHours() + "h " + duration.toMinutesPart() + "m";
    }
    if (duration.toMinutes() > 0) {
      return duration.toMinutes() + "m " + duration.toSecondsPart() + "s";
    }
    return duration.toSeconds() + "s";
  }
}
