package dev.sitegate.azure.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.data.tables.TableClient;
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
    table()
        .createEntity(
            Rows.key("slots")
                .addProperty("Format", 1)
                .addProperty("Json0", "{\"claims\":[{\"customerId\":\"A\",\"token\":\"7f\",")
                .addProperty(
                    "Json1",
                    "\"renewedAt\":\"2030-01-01T09:00:00Z\",\"confirmed\":true}],\"evictions\":[]}"));
    assertThat(store.slots().slots().claims())
        .containsExactly(
            new Slots.Claim(
                new CustomerId("A"), "7f", Instant.parse("2030-01-01T09:00:00Z"), true));
  }

  @Test
  void aRowOfALaterFormatIsRefusedAndNotMisread() {
    table().createTable();
    table().createEntity(Rows.key("slots").addProperty("Format", 2));
    assertThatThrownBy(store::slots).hasMessageContaining("format 2");
  }

  private TableClient table() {
    return AZURITE.account().tableName(name).buildClient();
  }
}
