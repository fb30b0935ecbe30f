package dev.sitegate.sandbox;

import dev.sitegate.audit.AuditEntry;
import dev.sitegate.audit.AuditLog;
import dev.sitegate.message.CustomerId;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The audit log in memory. Thread-safe. */
public final class MemoryAuditLog implements AuditLog {
  private final NavigableMap<String, AuditEntry> entries = new ConcurrentSkipListMap<>();

  @Override
  public void put(AuditEntry entry) {
    entries.put(entry.id(), entry);
  }

  @Override
  public List<AuditEntry> list(@Nullable CustomerId customer, String after, int limit) {
    return entries.tailMap(after, false).values().stream()
        .filter(entry -> customer == null || customer.equals(entry.customerId()))
        .limit(limit)
        .toList();
  }
}
