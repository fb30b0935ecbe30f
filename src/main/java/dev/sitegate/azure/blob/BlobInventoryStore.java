package dev.sitegate.azure.blob;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobDownloadContentResponse;
import com.azure.storage.blob.models.BlobErrorCode;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobStorageException;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import com.azure.storage.common.policy.RequestRetryOptions;
import dev.sitegate.site.engine.InventoryStore;
import java.time.Duration;
import java.util.Optional;

/**
 * Each site's inventory as a blob, named by its group's ID. A blob has no size to outgrow, serves
 * both policies, and outlasts the tables. The first one makes the container.
 */
public final class BlobInventoryStore implements InventoryStore {
  private static final String CONTAINER = "sitegate-inventory";
  private static final Duration TRY_TIMEOUT = Duration.ofSeconds(20);

  private final BlobContainerClient container;

  public BlobInventoryStore(BlobServiceClientBuilder account) {
    container =
        account
            .retryOptions(new RequestRetryOptions(null, 2, TRY_TIMEOUT, null, null, null))
            .buildClient()
            .getBlobContainerClient(CONTAINER);
  }

  @Override
  public Optional<Versioned> find(String key) {
    try {
      BlobDownloadContentResponse reply =
          blob(key).downloadContentWithResponse(null, null, null, Context.NONE);
      return Optional.of(
          new Versioned(reply.getValue().toString(), reply.getDeserializedHeaders().getETag()));
    } catch (BlobStorageException e) {
      if (e.getStatusCode() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public Optional<String> replace(String key, String version, String json) {
    BlobRequestConditions unchanged =
        version.isEmpty()
            ? new BlobRequestConditions().setIfNoneMatch("*")
            : new BlobRequestConditions().setIfMatch(version);
    try {
      return Optional.of(
          blob(key)
              .uploadWithResponse(
                  new BlockBlobSimpleUploadOptions(BinaryData.fromString(json))
                      .setRequestConditions(unchanged),
                  null,
                  Context.NONE)
              .getValue()
              .getETag());
    } catch (BlobStorageException e) {
      if (BlobErrorCode.CONTAINER_NOT_FOUND.equals(e.getErrorCode())) {
        container.createIfNotExists();
        return replace(key, version, json);
      }
      if (e.getStatusCode() == 412 || BlobErrorCode.BLOB_ALREADY_EXISTS.equals(e.getErrorCode())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private BlockBlobClient blob(String key) {
    return container.getBlobClient(key + ".json").getBlockBlobClient();
  }
}
