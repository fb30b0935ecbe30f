package dev.sitegate.message;

import org.jspecify.annotations.Nullable;

/** A request that can never succeed. The reason names the field and the fix. */
public final class InvalidRequestException extends RuntimeException {
  private final transient @Nullable CustomerId customerId;
  private final String reason;

  public InvalidRequestException(String reason) {
    this(null, reason);
  }

  public InvalidRequestException(@Nullable CustomerId customerId, String reason) {
    super(reason);
    this.customerId = customerId;
    this.reason = reason;
  }

  /** Whose request it was, if that much could be read. */
  public @Nullable CustomerId customerId() {
    return customerId;
  }

  public String reason() {
    return reason;
  }
}
