package dev.sitegate.azure.table;

import com.azure.data.tables.TableClientBuilder;
import dev.sitegate.audit.AuditEntry;
import dev.sitegate.audit.AuditLog;
import dev.sitegate.message.CustomerId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The audit log in a table of its own, which nothing purges. Thread-safe. */
public final class TableAuditLog implements AuditLog {
  private final Table table;

  public TableAuditLog(TableClientBuilder account, String tableName) {
    this.table = new Table(account, tableName);
  }

  /** A table has no index, so an entry about a customer is kept under that customer too. */
  @Override
  public void put(AuditEntry entry) {
    boolean written =
        table.write(
            Stream.of(prefix(null), prefix(entry.customerId()))
                .distinct()
                .map(prefix -> Table.put(Rows.write(prefix + entry.id(), entry)))
                .toList());
    if (!written) {
      throw new IllegalStateException("the audit table refused an entry");
    }
  }

  @Override
  public List<AuditEntry> list(@Nullable CustomerId customer, String after, int limit) {
    return table.list(
        Rows.after(prefix(customer), after), limit, row -> Rows.read(row, AuditEntry.class));
  }

  /** No customer's key holds a space, so none of these begins with another. */
  private static String prefix(@Nullable CustomerId customer) {
    return customer == null ? "all " : "customer:" + customer.key() + " ";
  }
}
