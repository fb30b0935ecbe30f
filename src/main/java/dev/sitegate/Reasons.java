package dev.sitegate;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import dev.sitegate.message.Excerpt;

/** Turns an exception into the few words that an event or an error line has room for. */
public final class Reasons {
  private static final int MAX_LENGTH = 300;

  private Reasons() {}

  public static String of(Throwable error) {
    Throwable cause = Throwables.getRootCause(error);
    String message = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    return shorten(CharMatcher.whitespace().trimAndCollapseFrom(message, ' '), MAX_LENGTH);
  }

  /** Cuts between characters, never through one. */
  public static String shorten(String text, int most) {
    return Excerpt.of(text, most);
  }
}
