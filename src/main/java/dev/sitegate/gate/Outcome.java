package dev.sitegate.gate;

import com.fasterxml.jackson.databind.EnumNamingStrategies.CamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;

/** How a run ended. */
@EnumNaming(CamelCaseStrategy.class)
public enum Outcome {
  COMPLETED,
  /** It gave up, or was terminated or evicted. */
  FAILED,
  CANCELLED,
  /** It had no slot, and put its request back on the queue. */
  YIELDED
}
