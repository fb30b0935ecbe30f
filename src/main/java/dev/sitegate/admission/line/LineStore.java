package dev.sitegate.admission.line;

import dev.sitegate.customer.CustomerId;
import java.util.List;
import java.util.Optional;

/**
 * Where the line is kept. It is only an index: each waiter also has a clone on the queue.
 *
 * <p>Each call is atomic, reads see every finished write, and any call may throw.
 */
public interface LineStore {
  /** The slots, and the version that {@link #replace} must be given. */
  record Versioned(Slots slots, String version) {
    /** What a store that has never been written to holds. */
    public static final Versioned ABSENT = new Versioned(Slots.EMPTY, "");
  }

  Versioned slots();

  /** False, with nothing changed, unless the stored version is still the one given. */
  boolean replace(String version, Slots slots);

  /**
   * Gives the customer a place. One that has a place keeps it: only a clone changes its defer
   * count.
   */
  void join(Waiter waiter);

  Optional<Waiter> find(CustomerId id);

  /** Takes the customer out of the line, if it still has this place. */
  void remove(Place place);

  /** Up to {@code limit} places from the front, in order. */
  List<Place> head(int limit);

  /** How many wait. Unlike the other calls, it takes longer as the line grows. */
  int size();
}
