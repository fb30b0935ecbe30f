package dev.sitegate.sandbox;

import dev.sitegate.Durations;
import dev.sitegate.functions.Setting;
import dev.sitegate.gate.Policy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The settings that make the app's every wait pass faster, in its real proportions. */
final class ShrunkTime {
  private static final List<Setting> WAITS =
      List.of(
          Setting.SITEGATE_DEFER_JITTER,
          Setting.SITEGATE_RETRY_DELAY,
          Setting.SITEGATE_SITE_TIMEOUT,
          Setting.SITEGATE_BUILD_DEADLINE,
          Setting.SITEGATE_WAKE_DELAY,
          Setting.SITEGATE_START_GRACE,
          Setting.SITEGATE_STUCK_AFTER,
          Setting.SITEGATE_EVICT_AFTER);

  private ShrunkTime() {}

  static Map<String, String> settings(Duration minute, Policy policy) {
    Map<String, String> settings = new HashMap<>();
    for (Setting wait : WAITS) {
      settings.put(wait.name(), shrink(Durations.parse(wait.defaultValue()), minute));
    }
    settings.put(
        Setting.SITEGATE_DEFER_DELAYS.name(),
        policy.rungs().stream().map(rung -> shrink(rung, minute)).collect(Collectors.joining(",")));
    return settings;
  }

  private static String shrink(Duration real, Duration minute) {
    return real.multipliedBy(minute.toMillis()).dividedBy(60_000).toMillis() / 1000.0 + "s";
  }
}
