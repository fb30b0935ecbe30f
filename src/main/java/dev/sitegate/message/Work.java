package dev.sitegate.message;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The kinds of build, which differ so much in length that estimates go by kind. */
public enum Work {
  NEW,
  ADOPT,
  REAPPLY,
  UPDATE,
  ROLLOUT,
  OFFBOARD,
  REOPEN;

  /** Whatever a message calls it, making a site that is not there yet is the work of a new one. */
  public static Work of(CustomerRequest request, boolean hasSite) {
    Change change = request.asked();
    return switch (change.kind()) {
      case OFFBOARD -> OFFBOARD;
      case REOPEN -> REOPEN;
      case ROLLOUT -> ROLLOUT;
      case BUILD, UPDATE -> {
        if (!hasSite) {
          yield change.adoptSiteUrl() == null ? NEW : ADOPT;
        }
        yield request.reapply() ? REAPPLY : UPDATE;
      }
    };
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
