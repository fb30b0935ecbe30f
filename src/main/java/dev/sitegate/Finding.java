package dev.sitegate;

import com.fasterxml.jackson.databind.EnumNamingStrategies.CamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one of the doctor's checks found. It never holds a secret. */
public record Finding(String check, Severity severity, String reason, @Nullable String fix) {
  /** Worst first. */
  @EnumNaming(CamelCaseStrategy.class)
  public enum Severity {
    FAULT,
    WARNING,
    UNCHECKED,
    INFO,
    PASSED
  }

  public static Finding fault(String check, String reason, String fix) {
    return new Finding(check, Severity.FAULT, reason, fix);
  }

  public static Finding warning(String check, String reason, String fix) {
    return new Finding(check, Severity.WARNING, reason, fix);
  }

  public static Finding unchecked(String check, String reason, String fix) {
    return new Finding(check, Severity.UNCHECKED, reason, fix);
  }

  public static Finding passed(String check, String reason) {
    return new Finding(check, Severity.PASSED, reason, null);
  }

  /** The problems or, if there are none, a pass. */
  public static List<Finding> orPassed(List<Finding> problems, String check, String reason) {
    return problems.isEmpty() ? List.of(passed(check, reason)) : problems;
  }
}
