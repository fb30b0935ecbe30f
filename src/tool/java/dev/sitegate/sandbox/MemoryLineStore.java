package dev.sitegate.sandbox;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sitegate.gate.line.Backlog;
import dev.sitegate.gate.line.LineState;
import dev.sitegate.gate.line.LineStore;
import dev.sitegate.gate.line.Place;
import dev.sitegate.gate.line.Slots;
import dev.sitegate.gate.line.Waiter;
import dev.sitegate.message.CustomerId;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The line in memory. It passes the same contract test as the table. Thread-safe. */
public final class MemoryLineStore implements LineStore {
  private final Map<CustomerId, Waiter> waiters = new HashMap<>();
  private final NavigableMap<String, Place> places = new TreeMap<>();
  private final Map<CustomerId, Instant> cancellations = new HashMap<>();
  private final Map<CustomerId, SlotRow> slotRows = new LinkedHashMap<>();
  private Versioned state = Versioned.ABSENT;
  private Backlog backlog = Backlog.NONE;
  private long writes;

  @Override
  public synchronized Versioned state() {
    return state;
  }

  @Override
  public synchronized boolean replace(String version, LineState changed) {
    if (!state.version().equals(version)) {
      return false;
    }
    writes++;
    state = new Versioned(changed, Long.toString(writes));
    return true;
  }

  @Override
  public synchronized SlotRow slotRow(CustomerId id) {
    return slotRows.getOrDefault(id, new SlotRow(id, Slots.EMPTY, ""));
  }

  @Override
  public synchronized Slots slotRows() {
    return Slots.all(slotRows.values().stream().map(SlotRow::slots).toList());
  }

  @Override
  public synchronized boolean replace(String version, LineState changed, SlotRow row) {
    return state.version().equals(version) && replace(row) && replace(version, changed);
  }

  @Override
  public synchronized boolean replace(SlotRow row) {
    CustomerId id = row.customerId();
    if (!slotRow(id).version().equals(row.version())) {
      return false;
    }
    writes++;
    if (row.slots().equals(Slots.EMPTY)) {
      slotRows.remove(id);
    } else {
      slotRows.put(id, new SlotRow(id, row.slots(), Long.toString(writes)));
    }
    return true;
  }

  @Override
  public void backOff(int conflicts) {}

  @Override
  public synchronized void join(Waiter waiter) {
    Waiter joined = waiters.get(waiter.request().customerId());
    Waiter merged = joined == null ? waiter : joined.joinedBy(waiter);
    if (joined != null && joined.place().equals(merged.place())) {
      waiters.put(merged.request().customerId(), merged); // As for most clones, and far quicker.
      return;
    }
    if (joined != null) {
      take(joined.place());
    }
    put(merged);
  }

  @Override
  public synchronized Optional<Waiter> find(CustomerId id) {
    return Optional.ofNullable(waiters.get(id));
  }

  @Override
  public synchronized boolean move(Place from, Waiter to) {
    if (!take(from)) {
      return false;
    }
    put(to.joinedBy(requireNonNull(waiters.get(from.customerId()))));
    return true;
  }

  @Override
  public synchronized void remove(Place place) {
    if (take(place)) {
      waiters.remove(place.customerId());
    }
  }

  @Override
  public synchronized List<Place> page(String after, int limit) {
    return Lists.newArrayList(Iterables.limit(places.tailMap(after, false).values(), limit));
  }

  @Override
  public synchronized int countBefore(String sortKey) {
    return backlogBefore(sortKey).size();
  }

  @Override
  public synchronized Backlog backlogBefore(String sortKey) {
    // The sweep asks about the whole line each minute, and a simulation has many minutes.
    return sortKey.equals(END)
        ? backlog
        : Backlog.of(List.copyOf(places.headMap(sortKey).values()));
  }

  @Override
  public synchronized void cancel(CustomerId id, Instant at) {
    cancellations.put(id, at);
  }

  @Override
  public synchronized Optional<Instant> cancelledAt(CustomerId id) {
    return Optional.ofNullable(cancellations.get(id));
  }

  /** Forgets everything, as deleting the table does. */
  public synchronized void wipe() {
    waiters.clear();
    places.clear();
    backlog = Backlog.NONE;
    cancellations.clear();
    slotRows.clear();
    state = Versioned.ABSENT;
  }

  private void put(Waiter waiter) {
    Place place = waiter.place();
    waiters.put(place.customerId(), waiter);
    places.put(place.sortKey(), place);
    backlog = backlog.plus(place.work(), 1);
  }

  private boolean take(Place place) {
    Place taken = places.remove(place.sortKey());
    if (taken != null) {
      backlog = backlog.plus(taken.work(), -1);
    }
    return taken != null;
  }
}
