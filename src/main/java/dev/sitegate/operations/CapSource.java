package dev.sitegate.operations;

import com.fasterxml.jackson.databind.EnumNamingStrategies.CamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.sitegate.gate.GateSettings;
import dev.sitegate.gate.line.LineState;

/** Where the cap in force comes from. */
@EnumNaming(CamelCaseStrategy.class)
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
}
