package dev.sitegate.azure.blob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.azure.storage.blob.BlobServiceClientBuilder;
import dev.sitegate.azure.table.Azurite;
import dev.sitegate.sandbox.blob.LocalBlobs;
import dev.sitegate.site.engine.InventoryStore;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The conditional writes, on Microsoft's emulator and on the sandbox's stand-in alike. */
class BlobInventoryStoreTest {
  @Test
  void onAzuriteOnlyAWriterWhoHasSeenTheLatestVersionWrites() throws IOException {
    try (Azurite azurite = startAzurite()) {
      assertConditionalWrites(azurite.connectionString());
    }
  }

  @Test
  void theStandInAnswersAlike() {
    try (LocalBlobs blobs = new LocalBlobs()) {
      assertConditionalWrites(blobs.connectionString());
    }
  }

  private static void assertConditionalWrites(String account) {
    InventoryStore store =
        new BlobInventoryStore(new BlobServiceClientBuilder().connectionString(account));
    assertThat(store.find("a")).as("before there is a container").isEmpty();

    String first = store.replace("a", "", "\"Müller\"").orElseThrow();
    assertThat(store.replace("a", "", "0")).as("a second first write").isEmpty();
    assertThat(store.find("a")).contains(new InventoryStore.Versioned("\"Müller\"", first));

    String second = store.replace("a", first, "2").orElseThrow();
    assertThat(store.replace("a", first, "0")).as("from a stale read").isEmpty();
    assertThat(store.find("a")).contains(new InventoryStore.Versioned("2", second));

    assertThat(store.replace("b", second, "0")).as("over a blob that has gone").isEmpty();
    assertThat(store.find("b")).isEmpty();
  }

  private static Azurite startAzurite() throws IOException {
    try {
      return Azurite.forBlobs();
    } catch (IOException e) {
      assumeTrue(Boolean.getBoolean("requireTools"), "azurite-blob is not on PATH");
      throw e;
    }
  }
}
