package dev.sitegate.gate;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.message.Change;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.Work;
import org.jspecify.annotations.Nullable;

/**
 * How a request is listed and estimated. A change does not say all of that, but its record does.
 *
 * @param takesAway whether the customer waits only to lose access, and so goes ahead of new sites
 */
public record Caption(
    String name, Work work, @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean takesAway) {
  /** The caption that the register gave, or else what the request alone suggests. */
  public static Caption of(CustomerRequest request, @Nullable Caption given) {
    boolean changesASite = request.reapply() || request.asked().kind() != Change.Kind.BUILD;
    return given != null && changesASite
        ? given
        : new Caption(request.shortName(), Work.of(request, changesASite), false);
  }

  /** Null for a request for a new site, which says it all. */
  public static @Nullable Caption ofChange(
      CustomerRequest request, CustomerRecord record, boolean takesAway) {
    return request.reapply() || request.asked().kind() != Change.Kind.BUILD
        ? new Caption(
            (request.name().isEmpty() || request.reapply() ? record.current() : request)
                .shortName(),
            Work.of(request, record.hasSite()),
            takesAway)
        : null;
  }
}
