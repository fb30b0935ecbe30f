package dev.sitegate.customer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RecordDraftTest {
  private static final Instant NOW = Instant.EPOCH;

  @Test
  void aFailureOutlastsAStrayRunThatYields() {
    CustomerRequest request = CustomerRequest.of("C", "Acme");
    CustomerRecord asked =
        CustomerRecord.blank(request.customerId(), NOW)
            .with(Edit.of(request, new MessageStamp(NOW, 1), NOW));
    CustomerRecord failed =
        after(
            asked,
            "first",
            HistoryEntry.Kind.FAILED,
            CustomerRecord.Findings.NONE.because("refused"));

    CustomerRecord later =
        after(failed, "stray", HistoryEntry.Kind.YIELDED, CustomerRecord.Findings.NONE);

    assertThat(later.state()).isEqualTo(CustomerRecord.State.FAILED);
    assertThat(later.site().reason()).isEqualTo("refused");
  }

  private static CustomerRecord after(
      CustomerRecord record, String token, HistoryEntry.Kind how, CustomerRecord.Findings found) {
    CustomerRecord ended = new RecordDraft(record, NOW).plan(token, null).end(how, found).done();
    return new RecordDraft(ended, NOW).told(ended.answers()).done();
  }
}
