package dev.sitegate.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sitegate.Event;
import dev.sitegate.message.CustomerId;
import dev.sitegate.sandbox.MemoryAuditLog;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AuditedActionTest {
  private static final CustomerId A = new CustomerId("A");

  private final MemoryAuditLog kept = new MemoryAuditLog();
  private final Random random = new Random(1);
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private boolean down;

  @Test
  void anActionThatCannotBeRecordedDoesNotBegin() {
    down = true;

    assertThatThrownBy(() -> action().begin("cancel", A, null)).hasMessage("down");
  }

  @Test
  void oneWhoseResultCannotBeRecordedStaysAsBegun() {
    AuditedAction action = action();
    action.begin("cancel", A, null);
    down = true;

    action.end(AuditEntry.Result.DONE, "A has left the line.");

    assertThat(kept.list(A, "", 5))
        .extracting(AuditEntry::result)
        .containsExactly(AuditEntry.Result.BEGUN);
  }

  @Test
  void anActionOnManyIsFoundUnderEachCustomerAndTheNewestComesFirst() {
    AuditedAction action = action();
    action.begin("retry", null, "all that failed");
    now = now.plusMillis(1);

    action.signed(new Event.Operator("retry", A, null));

    assertThat(kept.list(null, "", 5))
        .extracting(AuditEntry::customerId, AuditEntry::by)
        .containsExactly(tuple(A, "op"), tuple(null, "op"));
  }

  private AuditedAction action() {
    AuditLog log =
        new AuditLog() {
          @Override
          public void put(AuditEntry entry) {
            if (down) {
              throw new IllegalStateException("down");
            }
            kept.put(entry);
          }

          @Override
          public List<AuditEntry> list(CustomerId customer, String after, int limit) {
            return kept.list(customer, after, limit);
          }
        };
    return new AuditedAction(
        Optional.of(log), new AuditedAction.Actor("op", "1"), () -> now, random);
  }
}
