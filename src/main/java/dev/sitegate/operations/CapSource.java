package dev.sitegate.operations;

import dev.sitegate.gate.GateSettings;
import dev.sitegate.gate.line.LineState;
import java.util.Locale;

/** Where the cap in force comes from. */
public enum CapSource {
  SETTING,
  OPERATOR,
  ADAPTIVE;

  static CapSource of(LineState state, GateSettings rules) {
    if (state.isAdaptive(rules)) {
      return ADAPTIVE;
    }
    return state.controls().cap() == null ? SETTING : OPERATOR;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
