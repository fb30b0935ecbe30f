package dev.sitegate.gate.line;

import com.google.common.base.Strings;
import dev.sitegate.Conflicts;
import dev.sitegate.Event;
import dev.sitegate.gate.GateSettings;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The one row that every worker reads and changes. */
final class SharedState {

  /** The state before a change and after it. */
  record Change(LineState before, LineState after) {}

  private final LineStore store;

  SharedState(LineStore store) {
    this.store = store;
  }

  LineState read() {
    return store.state().state();
  }

  /** Applies a change to the latest state, again if another writer comes first. */
  Change change(UnaryOperator<LineState> change) {
    return untilWritten(
        () -> {
          LineStore.Versioned read = store.state();
          LineState changed = change.apply(read.state());
          return changed.equals(read.state()) || store.replace(read.version(), changed)
              ? Optional.of(new Change(read.state(), changed))
              : Optional.empty();
        });
  }

  /** Like {@link #change}, and tells if the cap moved. */
  Optional<Event> adapt(GateSettings rules, UnaryOperator<LineState> change) {
    Change made = change(change);
    int before = made.before().cap(rules);
    int after = made.after().cap(rules);
    return after == before
        ? Optional.empty()
        : Optional.of(
            new Event.Cap(after, before, Strings.nullToEmpty(made.after().pace().reason())));
  }

  /** Repeats a read and its conditional write, which gives nothing if it has lost a race. */
  <T> T untilWritten(Supplier<Optional<T>> attempt) {
    return Conflicts.untilWritten("the slots", attempt, store::backOff);
  }
}
