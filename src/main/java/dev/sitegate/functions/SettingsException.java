package dev.sitegate.functions;

import java.util.List;

/** Names every bad setting at once, so that one correction is enough. */
public final class SettingsException extends RuntimeException {
  private final transient List<String> problems;

  SettingsException(List<String> problems) {
    super("SiteGate's settings need correcting: " + String.join("; ", problems));
    this.problems = List.copyOf(problems);
  }

  public List<String> problems() {
    return problems;
  }
}
