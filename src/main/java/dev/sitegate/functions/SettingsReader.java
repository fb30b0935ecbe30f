package dev.sitegate.functions;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.sitegate.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads settings one by one, and collects what is wrong with them instead of stopping. */
final class SettingsReader {
  private final Map<String, String> environment;
  private final List<String> problems = new ArrayList<>();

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
      problems.add("%s is \"%s\": %s".formatted(setting, text(setting), e.getMessage()));
      return parser.apply(setting.defaultValue());
    }
  }

  Duration duration(Setting setting) {
    return read(setting, SettingsReader::positiveDuration);
  }

  void require(boolean sound, String problem) {
    if (!sound) {
      problems.add(problem);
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

  static List<String> list(String text) {
    return Splitter.on(CharMatcher.anyOf(",;")).trimResults().omitEmptyStrings().splitToList(text);
  }
}
