package dev.sitegate.sandbox;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sitegate.admission.line.LineStore;
import dev.sitegate.admission.line.Place;
import dev.sitegate.admission.line.Slots;
import dev.sitegate.admission.line.Waiter;
import dev.sitegate.customer.CustomerId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The line in memory. It passes the same contract test as the table. Thread-safe. */
public final class MemoryLineStore implements LineStore {
  private final Map<CustomerId, Waiter> waiters = new HashMap<>();
  private final NavigableMap<String, Place> places = new TreeMap<>();
  private Versioned slots = Versioned.ABSENT;
  private long writes;

  @Override
  public synchronized Versioned slots() {
    return slots;
  }

  @Override
  public synchronized boolean replace(String version, Slots changed) {
    if (!slots.version().equals(version)) {
      return false;
    }
    writes++;
    slots = new Versioned(changed, Long.toString(writes));
    return true;
  }

  @Override
  public synchronized void join(Waiter waiter) {
    CustomerId id = waiter.request().customerId();
    Waiter joined = waiters.get(id);
    if (joined == null) {
      waiters.put(id, waiter);
      places.put(waiter.place().sortKey(), waiter.place());
    } else if (waiter.deferCount() > 1) {
      waiters.put(id, new Waiter(joined.request(), joined.firstSeen(), waiter.deferCount()));
    }
  }

  @Override
  public synchronized Optional<Waiter> find(CustomerId id) {
    return Optional.ofNullable(waiters.get(id));
  }

  @Override
  public synchronized void remove(Place place) {
    if (places.remove(place.sortKey()) != null) {
      waiters.remove(place.customerId());
    }
  }

  @Override
  public synchronized List<Place> head(int limit) {
    return Lists.newArrayList(Iterables.limit(places.values(), limit));
  }

  @Override
  public synchronized int size() {
    return places.size();
  }

  /** Forgets everything, as deleting the table does. */
  public synchronized void wipe() {
    waiters.clear();
    places.clear();
    slots = Versioned.ABSENT;
  }
}
