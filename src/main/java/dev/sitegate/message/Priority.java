package dev.sitegate.message;

import com.fasterxml.jackson.databind.EnumNamingStrategies.CamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import com.google.common.base.Ascii;
import java.util.stream.Stream;

/** Who goes first in the line. */
@EnumNaming(CamelCaseStrategy.class)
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
}
