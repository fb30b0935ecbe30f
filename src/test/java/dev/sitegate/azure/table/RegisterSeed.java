package dev.sitegate.azure.table;

import com.azure.data.tables.TableClientBuilder;
import com.google.common.collect.Lists;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Listing;
import java.util.List;
import java.util.stream.Collectors;

/** Fills a register with the rows that its store would write, a hundred at a time. */
public final class RegisterSeed {
  private RegisterSeed() {}

  public static void fill(TableClientBuilder account, String name, List<CustomerRecord> records) {
    Table table = new Table(account, name);
    Lists.partition(records, 100)
        .forEach(
            batch ->
                table.write(
                    batch.stream()
                        .map(record -> Table.put(TableRegisterStore.rowOf(record), ""))
                        .toList()));
    records.stream()
        .map(Listing::of)
        .collect(Collectors.groupingBy(listing -> IndexRows.keyOf(listing.customerId())))
        .forEach(
            (key, listings) -> table.write(List.of(Table.put(IndexRows.write(key, listings), ""))));
  }
}
