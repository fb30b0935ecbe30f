package dev.sitegate.azure.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.data.tables.TableClient;
import dev.sitegate.admission.line.LineState;
import dev.sitegate.admission.line.LineStore;
import dev.sitegate.admission.line.LineStoreContract;
import dev.sitegate.admission.line.Slots;
import dev.sitegate.customer.CustomerId;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TableLineStoreTest extends LineStoreContract {
  @RegisterExtension static final Azurite AZURITE = new Azurite();

  private final String name = "line" + UUID.randomUUID().toString().replace("-", "");

  @Override
  protected LineStore newStore() {
    return new TableLineStore(AZURITE.account(), name);
  }

  @Override
  protected void wipe() {
    table().deleteTable();
  }

  @Test
  void rowsOfFormatOneAreReadAsTheManualDescribesThem() {
    table().createTable();
    String first =
        """
        {"slots": {"claims": [{"customerId": "A", "token": "7f", "renewedAt": "2030-01-01T09:00:00Z",
        """;
    String second =
        """
        "confirmed": true}], "evictions": []}, "controls": {"paused": true, "cap": 5},
        "pace": {"rise": 0, "episodeEnd": "1970-01-01T00:00:00Z", "throttledUntil": "1970-01-01T00:00:00Z"},
        "history": {"recent": [], "failures": []}, "census": {"waiting": 0, "at": "2030-01-01T09:00:00Z"}}
        """;
    table()
        .createEntity(
            Rows.key("state")
                .addProperty("Format", 1)
                .addProperty("Json0", first)
                .addProperty("Json1", second));
    LineState state = store.state().state();
    assertThat(state.slots().claims())
        .containsExactly(
            new Slots.Claim(
                new CustomerId("A"), "7f", Instant.parse("2030-01-01T09:00:00Z"), true));
    assertThat(state.controls()).isEqualTo(new LineState.Controls(true, 5));
  }

  @Test
  void aRowOfALaterFormatIsRefusedAndNotMisread() {
    table().createTable();
    table().createEntity(Rows.key("state").addProperty("Format", 2));
    assertThatThrownBy(store::state).hasMessageContaining("format 2");
  }

  private TableClient table() {
    return AZURITE.account().tableName(name).buildClient();
  }
}
