package dev.sitegate.azure.table;

import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.policy.ExponentialBackoffOptions;
import com.azure.core.http.policy.RetryOptions;
import com.azure.core.util.HttpClientOptions;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.azure.data.tables.models.TableTransactionFailedException;
import com.google.common.primitives.Ints;
import dev.sitegate.admission.line.LineStore;
import dev.sitegate.admission.line.Place;
import dev.sitegate.admission.line.Slots;
import dev.sitegate.admission.line.Waiter;
import dev.sitegate.customer.CustomerId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** The line in one table, which is made by the first write that misses it. Thread-safe. */
public final class TableLineStore implements LineStore {
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final int PRECONDITION_FAILED = 412;
  private static final int MAX_PAGE = 1000;
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final TableClient table;

  public TableLineStore(TableClientBuilder account, String tableName) {
    this.table =
        account
            .tableName(tableName)
            .retryOptions(new RetryOptions(new ExponentialBackoffOptions().setMaxRetries(2)))
            .clientOptions(
                new HttpClientOptions().setConnectTimeout(TIMEOUT).setResponseTimeout(TIMEOUT))
            .buildClient();
  }

  @Override
  public Versioned slots() {
    return get(Rows.SLOTS)
        .map(row -> new Versioned(Rows.read(row, Slots.class), row.getETag()))
        .orElse(Versioned.ABSENT);
  }

  @Override
  public boolean replace(String version, Slots slots) {
    TableEntity row = Rows.write(Rows.SLOTS, slots);
    if (version.isEmpty()) {
      return insert(row);
    }
    row.addProperty("odata.etag", version);
    return succeeds(
        () -> table.updateEntityWithResponse(row, TableEntityUpdateMode.REPLACE, true, null, null),
        NOT_FOUND,
        PRECONDITION_FAILED);
  }

  @Override
  public void join(Waiter waiter) {
    Place place = waiter.place();
    String key = Rows.CUSTOMER + place.customerId().key();
    TableEntity count = Rows.key(key).addProperty(Rows.DEFER_COUNT, waiter.deferCount());
    // A clone has nearly always joined already.
    if (waiter.deferCount() == 1
        || !succeeds(() -> table.updateEntity(count, TableEntityUpdateMode.MERGE), NOT_FOUND)) {
      insert(
          Rows.write(key, waiter).addProperty(Rows.DEFER_COUNT, waiter.deferCount()),
          Rows.write(Rows.PLACE + place.sortKey(), place));
    }
  }

  @Override
  public Optional<Waiter> find(CustomerId id) {
    return get(Rows.CUSTOMER + id.key())
        .map(
            row -> {
              Waiter joined = Rows.read(row, Waiter.class);
              return new Waiter(
                  joined.request(),
                  joined.firstSeen(),
                  (Integer) row.getProperty(Rows.DEFER_COUNT));
            });
  }

  @Override
  public void remove(Place place) {
    succeeds(
        () ->
            submit(
                TableTransactionActionType.DELETE,
                Rows.key(Rows.PLACE + place.sortKey()),
                Rows.key(Rows.CUSTOMER + place.customerId().key())),
        NOT_FOUND);
  }

  @Override
  public List<Place> head(int limit) {
    List<Place> head = new ArrayList<>();
    ListEntitiesOptions places =
        new ListEntitiesOptions()
            .setFilter(Rows.range(Rows.PLACE))
            .setTop(Math.min(limit, MAX_PAGE));
    succeeds(
        () ->
            table.listEntities(places, null, null).stream()
                .limit(limit)
                .forEach(row -> head.add(Rows.read(row, Place.class))),
        NOT_FOUND);
    return head;
  }

  @Override
  public int size() {
    AtomicInteger size = new AtomicInteger();
    ListEntitiesOptions keys =
        new ListEntitiesOptions()
            .setFilter(Rows.range(Rows.PLACE))
            .setSelect(List.of("PartitionKey", "RowKey"));
    succeeds(
        () -> table.listEntities(keys, null, null).forEach(row -> size.incrementAndGet()),
        NOT_FOUND);
    return size.get();
  }

  private Optional<TableEntity> get(String rowKey) {
    AtomicReference<TableEntity> row = new AtomicReference<>();
    succeeds(() -> row.set(table.getEntity(Rows.PARTITION, rowKey)), NOT_FOUND);
    return Optional.ofNullable(row.get());
  }

  /** All the rows or, if one of them exists, none. */
  private boolean insert(TableEntity... rows) {
    AtomicBoolean inserted = new AtomicBoolean();
    Runnable insert =
        () ->
            inserted.set(succeeds(() -> submit(TableTransactionActionType.CREATE, rows), CONFLICT));
    if (!succeeds(insert, NOT_FOUND)) {
      succeeds(table::createTable, CONFLICT);
      insert.run();
    }
    return inserted.get();
  }

  private void submit(TableTransactionActionType type, TableEntity... rows) {
    table.submitTransaction(
        Stream.of(rows).map(row -> new TableTransactionAction(type, row)).toList());
  }

  /** False if the service refuses with one of these statuses. */
  private static boolean succeeds(Runnable call, int... refusals) {
    try {
      call.run();
      return true;
    } catch (HttpResponseException e) {
      if (Ints.contains(refusals, status(e))) {
        return false;
      }
      throw e;
    }
  }

  /** A failed transaction has status 202, and tells the real one only by its error code. */
  private static int status(HttpResponseException e) {
    String code =
        e instanceof TableTransactionFailedException failed && failed.getValue() != null
            ? String.valueOf(failed.getValue().getErrorCode())
            : "";
    return switch (code) {
      case "EntityAlreadyExists" -> CONFLICT;
      case "ResourceNotFound", "EntityNotFound", "TableNotFound" -> NOT_FOUND;
      default -> e.getResponse() == null ? 0 : e.getResponse().getStatusCode();
    };
  }
}
