package dev.sitegate.simulation;

import com.google.common.reflect.Reflection;
import dev.sitegate.gate.line.LineStore;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What lies between the code and each port: latency always, and faults until they stop. */
final class Network {
  private static final double CRASH = 0.002;
  private static final double LOSS = 0.005;
  private static final double LONG_PAUSE = 0.002;

  /** The host stops any function after ten minutes, so two pauses in one call must fit in that. */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(4);

  /** The process died. It is an Error so that no production code can catch it. */
  static final class Crash extends Error {
    Crash() {
      super(null, null, false, false);
    }
  }

  /** A request or its reply never came. */
  static final class Timeout extends RuntimeException {
    Timeout() {
      super("timed out", null, false, false);
    }
  }

  private final VirtualTime time;
  private final RandomGenerator random;
  private final Instant faultsStop;

  Network(VirtualTime time, RandomGenerator random, Instant faultsStop) {
    this.time = time;
    this.random = random;
    this.faultsStop = faultsStop;
  }

  /** Whether a fault of this likelihood strikes now. */
  boolean strikes(double chance) {
    return isFaulty() && random.nextDouble() < chance;
  }

  Duration backOff(int conflicts) {
    return LineStore.backOffTime(conflicts, random);
  }

  Duration between(Duration least, Duration most) {
    return Duration.ofMillis(random.nextLong(least.toMillis(), most.toMillis() + 1));
  }

  /** Holds the caller up for as long as a function may be, now and then. */
  void stall(double chance) {
    if (strikes(chance)) {
      time.pause(between(Duration.ofSeconds(10), LONGEST_PAUSE).toMillis());
    }
  }

  /** Now and then stalls the caller, or throws a {@link Crash} or a {@link Timeout}. */
  void risk() {
    stall(LONG_PAUSE);
    if (strikes(CRASH)) {
      throw new Crash();
    }
    if (strikes(LOSS)) {
      throw new Timeout();
    }
  }

  /** The same port, with every call going over the network and through {@code server}. */
  <T> T across(Class<T> port, T target, Server server) {
    return Reflection.newProxy(
        port,
        (proxy, method, arguments) -> {
          // A port answers with a boolean where another writer may have come first.
          boolean conditional = method.getReturnType() == boolean.class;
          return call(conditional, () -> server.serve(() -> invoke(method, target, arguments)))
              .orElse(null);
        });
  }

  /** What happens around each call at the far end. */
  interface Server {
    Optional<Object> serve(Supplier<Optional<Object>> call);
  }

  void send(Runnable effect) {
    call(
        false,
        () -> {
          effect.run();
          return effect;
        });
  }

  /**
   * Under faults, other tasks get their turn both before a call takes effect and after. Otherwise
   * they get it for the round trip before a conditional write, which is when conflicts arise.
   */
  <T> T call(boolean conditional, Supplier<T> effect) {
    if (!isFaulty()) {
      if (conditional) {
        time.pause(oneWay() + oneWay());
      } else {
        time.spend(oneWay() + oneWay());
      }
      return effect.get();
    }
    time.pause(oneWay());
    risk();
    T reply = effect.get();
    time.pause(oneWay());
    risk();
    return reply;
  }

  boolean isFaulty() {
    return time.instant().isBefore(faultsStop);
  }

  private long oneWay() {
    return random.nextLong(2, 12);
  }

  private static Optional<Object> invoke(
      Method method, Object target, @Nullable Object[] arguments) {
    try {
      return Optional.ofNullable(method.invoke(target, arguments));
    } catch (InvocationTargetException | IllegalAccessException e) {
      throw new LinkageError("a simulated port is broken", e);
    }
  }
}
