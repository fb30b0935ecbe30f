package dev.sitegate.register;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.hash.Hashing;
import dev.sitegate.Json;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.Sent;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What became of one message, for its publisher.
 *
 * @param id the same each time that this result is sent
 */
public record Result(
    String id,
    Kind outcome,
    Instant time,
    @Nullable CustomerId customerId,
    @Nullable String correlationId,
    CustomerRecord.Findings site,
    boolean closed,
    boolean locked) {
  public static final String TYPE = "dev.sitegate.site.";

  public enum Kind {
    COMPLETED,
    FAILED,
    REJECTED,
    CANCELLED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private record Data(
      Kind outcome,
      @Nullable CustomerId customerId,
      @Nullable String siteUrl,
      @Nullable String groupId,
      @Nullable String reason,
      List<String> warnings,
      boolean closed,
      boolean locked,
      @Nullable String correlationId) {}

  private record CloudEvent(
      String specversion,
      String id,
      String source,
      String type,
      @Nullable CustomerId subject,
      Instant time,
      String datacontenttype,
      Data data) {}

  /**
   * The answer to one of a customer's messages.
   *
   * @param token that of the build which took it up, or empty
   * @param found gives the reason and the warnings. The site's address is the record's
   */
  public static Result of(
      CustomerRecord record,
      Sent sent,
      Kind outcome,
      String token,
      CustomerRecord.Findings found,
      Instant at) {
    CustomerId id = record.customerId();
    return new Result(
        idOf(id, sent.at(), sent.sequence(), token, outcome),
        outcome,
        at,
        id,
        sent.correlationId(),
        new CustomerRecord.Findings(
            record.site().groupId(), record.site().url(), found.reason(), found.warnings()),
        record.applied() != null && record.applied().wishes().closed(),
        record.applied() != null && record.applied().locked() && record.site().groupId() != null);
  }

  /** For a message that no build has taken up. */
  public static Result cancelled(
      CustomerRecord record, Sent sent, @Nullable String reason, Instant at) {
    CustomerRecord.Findings why =
        new CustomerRecord.Findings(null, null, reason, record.site().warnings());
    return of(record, sent, Kind.CANCELLED, "", why, at);
  }

  /** An ID that depends on these alone. */
  public static String idOf(Object... parts) {
    return Hashing.sha256()
        .hashString(Json.write(List.of(parts)), UTF_8)
        .toString()
        .substring(0, 32);
  }

  /** As a CloudEvent in structured mode. */
  public String toJson() {
    Data data =
        new Data(
            outcome,
            customerId,
            site.url(),
            site.groupId(),
            site.reason(),
            site.warnings(),
            closed,
            locked,
            correlationId);
    return Json.write(
        new CloudEvent(
            "1.0", id, "/sitegate", TYPE + outcome, customerId, time, "application/json", data));
  }
}
