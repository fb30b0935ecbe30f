package dev.sitegate.sandbox.host;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** When a timer fires: every so many seconds of each minute, or at a fixed interval. */
interface Schedule {
  Pattern STEP_OF_SECONDS = Pattern.compile("(?:0|\\*/([1-9]\\d?)) \\* \\* \\* \\* \\*");
  Pattern TIME_SPAN = Pattern.compile("(?!00:00:00)([01]\\d|2[0-3])(:[0-5]\\d){2}");

  /** The first firing after {@code now}. */
  Instant next(Instant now);

  static Schedule parse(String text) {
    Matcher cron = STEP_OF_SECONDS.matcher(text);
    if (cron.matches()) {
      int step = cron.group(1) == null ? 60 : Integer.parseInt(cron.group(1));
      return now -> {
        long second = now.getEpochSecond() % 60;
        // The steps start again with each minute, whether or not they divide it.
        long due = Math.min(60, (second / step + 1) * step);
        return Instant.ofEpochSecond(now.getEpochSecond() - second + due);
      };
    }
    if (TIME_SPAN.matcher(text).matches()) {
      Duration interval = timeSpan(text);
      return now -> now.plus(interval);
    }
    throw new IllegalArgumentException(
        "The sandbox runs the schedules \"0 * * * * *\", \"*/N * * * * *\" and hh:mm:ss, not \""
            + text
            + '"');
  }

  /** Reads .NET's {@code hh:mm:ss}. */
  static Duration timeSpan(String text) {
    return Duration.between(LocalTime.MIDNIGHT, LocalTime.parse(text));
  }
}
