package dev.sitegate.site;

/** A call to the tenant that did not succeed. The result says how, and is never {@code Done}. */
public final class TenantException extends RuntimeException {
  private final StepResult result;

  public TenantException(StepResult result) {
    super(result.toString());
    this.result = result;
  }

  public StepResult result() {
    return result;
  }
}
