package dev.sitegate.customer;

/** A request that can never succeed. The message names the field and the fix. */
public final class InvalidRequestException extends RuntimeException {
  private final String reason;

  public InvalidRequestException(String reason) {
    super(reason);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
