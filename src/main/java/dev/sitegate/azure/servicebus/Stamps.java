package dev.sitegate.azure.servicebus;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The application properties that SiteGate puts on a message. Anyone may have written them, so a
 * garbled one reads as absent.
 */
public final class Stamps {
  public static final String DEFER_COUNT = "DeferCount";
  public static final String FIRST_SEEN = "FirstSeenUtc";
  public static final String REJECT_REASON = "RejectReason";

  static final String WAKE_UP = "SiteGateWakeUp";
  static final String REQUEUED = "SiteGateRequeued";

  public static final Set<String> ALL =
      Set.of(DEFER_COUNT, FIRST_SEEN, REJECT_REASON, WAKE_UP, REQUEUED);

  private static final int MAX_COUNT = Integer.MAX_VALUE - 1;

  /** Anything earlier is an unset date, such as .NET's year 1. */
  private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX]")
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT);

  private Stamps() {}

  static int count(@Nullable Object value) {
    Double count = Doubles.tryParse(String.valueOf(value).strip());
    return count == null ? 0 : Ints.constrainToRange(count.intValue(), 0, MAX_COUNT);
  }

  /** ISO 8601, in UTC unless it says otherwise. The host wraps its own times in quotes. */
  static Optional<Instant> time(@Nullable Object value) {
    try {
      String text = CharMatcher.anyOf("\" ").trimFrom(String.valueOf(value));
      return Optional.of(TIME.parse(text, Instant::from)).filter(EARLIEST::isBefore);
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
