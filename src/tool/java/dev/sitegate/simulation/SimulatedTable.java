package dev.sitegate.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.Reflection;
import dev.sitegate.gate.GateSettings;
import dev.sitegate.gate.line.LineState;
import dev.sitegate.gate.line.LineStore;
import dev.sitegate.sandbox.MemoryLineStore;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** The line's table: its latency, its conflicts, and under faults its outages and its loss. */
final class SimulatedTable {
  private static final double OUTAGE = 0.02;
  private static final double WIPE = 0.003;

  private final MemoryLineStore rows = new MemoryLineStore();
  private final VirtualTime time;
  private final Network network;
  private final Checkers checkers;
  private final GateSettings rules;
  private Instant downUntil = VirtualTime.START;
  private long calls;
  private long conflicts;

  SimulatedTable(VirtualTime time, Network network, Checkers checkers, GateSettings rules) {
    this.time = time;
    this.network = network;
    this.checkers = checkers;
    this.rules = rules;
  }

  LineStore store() {
    LineStore remote = network.across(LineStore.class, rows, this::serve);
    return Reflection.newProxy(
        LineStore.class,
        (proxy, method, arguments) -> {
          if (method.getName().equals("backOff")) {
            time.pause(network.backOff((Integer) arguments[0]).toMillis());
            return null;
          }
          try {
            return method.invoke(remote, arguments);
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          }
        });
  }

  void eachMinute() {
    if (network.strikes(OUTAGE)) {
      downUntil =
          time.instant().plus(network.between(Duration.ofSeconds(10), Duration.ofMinutes(8)));
      checkers.idle.excuseUntil(downUntil);
    }
    if (network.strikes(WIPE)) {
      rows.wipe();
      checkers.order.tableWiped();
      checkers.cap.tableWiped();
      tellCap();
    }
  }

  boolean isInUse() {
    return rows.size() > 0 || !rows.slotRows().claims().isEmpty();
  }

  long calls() {
    return calls;
  }

  long conflicts() {
    return conflicts;
  }

  private Optional<Object> serve(Supplier<Optional<Object>> call) {
    calls++;
    if (time.instant().isBefore(downUntil)) {
      throw new Network.Timeout();
    }
    Optional<Object> reply = call.get();
    if (reply.orElse(null) instanceof Boolean written) {
      conflicts += written ? 0 : 1;
      tellCap();
    }
    return reply;
  }

  private void tellCap() {
    LineState state = rows.state().state();
    checkers.cap.capInForce(state.controls().paused() ? 0 : state.cap(rules));
  }
}
