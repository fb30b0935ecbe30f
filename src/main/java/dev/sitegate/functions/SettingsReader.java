package dev.sitegate.functions;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.sitegate.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads settings one by one, and collects what is wrong with them instead of stopping. */
final class SettingsReader {
  /** Any other value may be a secret that was pasted into the wrong place, and is not quoted. */
  private static final Pattern HARMLESS = Pattern.compile("[\\w .,;-]{0,16}|\\d[\\d:.]{0,15}");

  private final Map<String, String> environment;
  private final List<SettingsException.Fault> problems = new ArrayList<>();

  SettingsReader(Map<String, String> environment) {
    this.environment = environment;
  }

  String text(Setting setting) {
    return setting.in(environment);
  }

  /** If the parser throws, its message is noted and the default stands in. */
  <T> T read(Setting setting, Function<String, T> parser) {
    try {
      return parser.apply(text(setting));
    } catch (IllegalArgumentException e) {
      String value = text(setting);
      String shown = HARMLESS.matcher(value).matches() ? value : "***";
      problems.add(
          new SettingsException.Fault(
              "%s is \"%s\"".formatted(setting, shown),
              String.valueOf(e.getMessage()).replace(value, shown)));
      return parser.apply(setting.defaultValue());
    }
  }

  Duration duration(Setting setting) {
    return read(setting, SettingsReader::positiveDuration);
  }

  void require(boolean sound, String what, String fix) {
    if (!sound) {
      problems.add(new SettingsException.Fault(what, fix));
    }
  }

  void finish() {
    if (!problems.isEmpty()) {
      throw new SettingsException(problems);
    }
  }

  static Duration positiveDuration(String text) {
    Duration duration = Durations.parse(text);
    if (duration.isZero()) {
      throw new IllegalArgumentException("use a duration above zero");
    }
    return duration;
  }

  /** Empty if the setting is unset. */
  static Optional<Boolean> onOrOff(String text) {
    if (!text.matches("(?i)on|off|")) {
      throw new IllegalArgumentException("use on or off");
    }
    return text.isEmpty() ? Optional.empty() : Optional.of(text.equalsIgnoreCase("on"));
  }

  static List<String> list(String text) {
    return Splitter.on(CharMatcher.anyOf(",;")).trimResults().omitEmptyStrings().splitToList(text);
  }
}
