package dev.sitegate.azure.table;

import com.azure.data.tables.models.TableEntity;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sitegate.Json;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Listing;
import dev.sitegate.message.CustomerId;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The register's index. A table cannot search within text, and reading a row for each customer
 * takes minutes, so the listings are packed into a few hundred rows that are read whole.
 */
final class IndexRows {
  static final String INDEX = "index:";

  /** A row's 1 MB then lasts to more than a million customers. */
  private static final int ROWS = 256;

  private static final ObjectMapper MAPPER = Json.MAPPER.copy();

  static {
    // Without their keys, the listings are quicker to read.
    MAPPER
        .configOverride(Listing.class)
        .setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY));
  }

  private IndexRows() {}

  static String keyOf(CustomerId id) {
    return INDEX + Math.floorMod(id.value().hashCode(), ROWS);
  }

  /** Beside the listings, the row has a count for each state, which a query can filter by. */
  static TableEntity write(String key, List<Listing> listings) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try {
      MAPPER.writeValue(new GZIPOutputStream(packed), listings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    TableEntity row = Rows.write(key, packed.toByteArray());
    for (CustomerRecord.State state : CustomerRecord.State.values()) {
      row.addProperty(
          Json.nameOf(state),
          (int) listings.stream().filter(listing -> listing.state() == state).count());
    }
    return row;
  }

  static List<Listing> read(TableEntity row) {
    try {
      return MAPPER
          .readerForListOf(Listing.class)
          .readValue(new GZIPInputStream(new ByteArrayInputStream(Rows.read(row, byte[].class))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
