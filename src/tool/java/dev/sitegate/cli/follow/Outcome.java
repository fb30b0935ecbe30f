package dev.sitegate.cli.follow;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.sitegate.message.CustomerId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What became of one published customer. */
public record Outcome(
    CustomerId customerId,
    String name,
    Kind outcome,
    @Nullable String siteUrl,
    @Nullable String reason,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {

  /** With no warnings. */
  public Outcome(
      CustomerId customerId,
      String name,
      Kind outcome,
      @Nullable String siteUrl,
      @Nullable String reason) {
    this(customerId, name, outcome, siteUrl, reason, List.of());
  }

  public enum Kind {
    COMPLETED,
    FAILED,
    CANCELLED,
    REJECTED,
    DEAD_LETTERED,
    /** It had not been seen to end when the wait did. */
    PENDING;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
