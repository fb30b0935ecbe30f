package dev.sitegate.sandbox.host;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Fires a function on its schedule. A firing that falls due during a call is skipped. */
final class TimerListener implements Listener {
  private static final String TIMER_INFO =
      "{\"Schedule\":{},\"ScheduleStatus\":null,\"IsPastDue\":false}";

  private final HostedFunction function;
  private final Schedule schedule;
  private final ScheduledExecutorService thread =
      new ScheduledThreadPoolExecutor(
          1,
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("function-host-timer").build(),
          new ThreadPoolExecutor.DiscardPolicy());

  TimerListener(HostedFunction function, Schedule schedule) {
    this.function = function;
    this.schedule = schedule;
  }

  @Override
  public void start() {
    fireAfter(Instant.now());
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // fire catches what the function throws.
  private void fireAfter(Instant last) {
    Instant due = schedule.next(last);
    thread.schedule(
        () -> fire(due), Duration.between(Instant.now(), due).toNanos(), TimeUnit.NANOSECONDS);
  }

  private void fire(Instant due) {
    try {
      function.invoke(TIMER_INFO, Map.of());
    } catch (InvocationTargetException logged) {
      // A timer is not retried: it waits for its next turn.
    }
    Instant now = Instant.now();
    fireAfter(now.isAfter(due) ? now : due);
  }
}
