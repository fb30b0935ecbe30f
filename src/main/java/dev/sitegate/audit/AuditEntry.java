package dev.sitegate.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.EnumNamingStrategies.CamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.Excerpt;
import dev.sitegate.message.MessageStamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One action of one operator, or what became of one message.
 *
 * @param id sorts the newest entry first
 * @param byId the operator's object ID in Entra, which outlasts a change of name
 * @param subject what it was aimed at besides a customer, such as a template or a cap
 * @param message what the operator was told, or why a message did not take effect
 * @param changes null for an action, as the two IDs are
 */
public record AuditEntry(
    String id,
    Instant atUtc,
    String by,
    @Nullable String byId,
    String action,
    @Nullable CustomerId customerId,
    @Nullable String subject,
    Result result,
    @Nullable String message,
    @Nullable String messageId,
    @Nullable String correlationId,
    @Nullable List<Change> changes) {
  private static final int MAX_TEXT = 500;

  /**
   * One value. {@code unchanged} counts the people who are left out of both lists, for their
   * number.
   */
  public record Change(
      String key,
      List<String> before,
      List<String> after,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) int unchanged) {}

  @EnumNaming(CamelCaseStrategy.class)
  public enum Result {
    /** It is under way or was cut short, so it may or may not have taken effect. */
    BEGUN,
    DONE,
    REFUSED,
    APPLIED,
    FAILED,
    REJECTED,
    CANCELLED
  }

  /** Newest first. {@code next} asks for the page that follows. */
  public record Page(List<AuditEntry> entries, @Nullable String next) {}

  AuditEntry ended(Result how, @Nullable String told) {
    return new AuditEntry(
        id, atUtc, by, byId, action, customerId, subject, how, told, null, null, null);
  }

  /**
   * Telling the same again gives the same ID. {@code behind} is the operator's action that sent the
   * message.
   */
  public static AuditEntry ofMessage(
      Instant at,
      Optional<AuditEntry> behind,
      String work,
      CustomerId customer,
      Result result,
      @Nullable String reason,
      MessageStamp sent,
      List<Change> changes) {
    // Of messages that are answered together, the one sent last sorts first.
    String id = idAt(at, 0) + idAt(sent.at(), (int) ~sent.sequence());
    return new AuditEntry(
        id,
        at,
        behind.map(AuditEntry::by).orElse("publisher"),
        behind.map(AuditEntry::byId).orElse(null),
        work,
        customer,
        null,
        result,
        reason == null ? null : Excerpt.of(reason, MAX_TEXT),
        behind.isPresent() ? null : sent.messageId(),
        sent.correlationId(),
        changes);
  }

  static String idAt(Instant at, int tieBreak) {
    return "%016x%08x"
        .formatted(Long.MAX_VALUE - ChronoUnit.MICROS.between(Instant.EPOCH, at), tieBreak);
  }
}
