package dev.sitegate.message;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import java.util.Locale;
import java.util.stream.Stream;

/** Who goes first in the line. */
public enum Priority {
  HIGH,
  NORMAL,
  LOW;

  /** In any letter case. Throws {@link InvalidRequestException} for any other word. */
  public static Priority parse(String text) {
    return Stream.of(values())
        .filter(priority -> priority.name().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidRequestException(
                    "buildPriority is \"%s\": write high, normal or low"
                        .formatted(Ascii.truncate(text, 40, "..."))));
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
