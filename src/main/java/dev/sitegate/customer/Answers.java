package dev.sitegate.customer;

import static java.util.Objects.requireNonNullElse;

import dev.sitegate.Json;
import dev.sitegate.audit.AuditEntry;
import dev.sitegate.audit.AuditLog;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.Excerpt;
import dev.sitegate.message.MessageStamp;
import dev.sitegate.message.Work;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells what became of messages: to their publishers, to the audit log, and to a rollout's count.
 */
public final class Answers {
  private static final int MAX_REASON = 300;

  private final Register register;
  private final Consumer<Result> results;
  private final Optional<AuditLog> audit;
  private final InstantSource clock;

  public Answers(
      Register register, Consumer<Result> results, Optional<AuditLog> audit, InstantSource clock) {
    this.register = register;
    this.results = results;
    this.audit = audit;
    this.clock = clock;
  }

  /**
   * Tells the record's untold answers, and gives the record afterwards. A repeat tells the same
   * again.
   */
  public CustomerRecord tell(CustomerRecord record) {
    List<Answer> untold = record.untold().toList();
    if (untold.isEmpty()) {
      return record;
    }
    untold.forEach(answer -> tell(record, answer));
    UnaryOperator<CustomerRecord> told =
        latest -> new RecordDraft(latest, latest.updatedAt()).told(untold).done();
    register.backUp(told.apply(record));
    return register.change(record, told);
  }

  /** For a message that never got as far as a record. {@code id} is null if it had none. */
  public void tellRejected(@Nullable CustomerId id, MessageStamp sent, String reason) {
    Answer answer =
        new Answer(
            sent,
            "",
            Work.NEW,
            Result.Kind.REJECTED,
            clock.instant(),
            reason,
            "",
            List.of(),
            false);
    results.accept(Result.rejected(id, answer));
    if (id != null) {
      record(id, answer);
    }
  }

  private void tell(CustomerRecord record, Answer answer) {
    Result result = Result.of(record, answer);
    results.accept(result);
    record(record.customerId(), answer);
    String rollout = requireNonNullElse(answer.sent().correlationId(), "");
    if (rollout.startsWith(Rollout.ID_PREFIX)) {
      String failure = Excerpt.of(record.customerId() + ": " + answer.reason(), MAX_REASON);
      register.changeRollouts(
          all ->
              all.once(
                  result.id(), rollout, it -> it.plus(answer.outcome(), failure, clock.instant())));
    }
  }

  private void record(CustomerId id, Answer answer) {
    audit.ifPresent(
        log ->
            log.put(
                AuditEntry.ofMessage(
                    answer.at(),
                    log.actionBehind(answer.sent(), id),
                    answer.digest().isEmpty() ? "message" : Json.nameOf(answer.work()),
                    id,
                    answer.outcome() == Result.Kind.COMPLETED
                        ? AuditEntry.Result.APPLIED
                        : AuditEntry.Result.valueOf(answer.outcome().name()),
                    answer.reason(),
                    answer.sent(),
                    answer.changes())));
  }
}
