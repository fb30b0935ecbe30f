package dev.sitegate.cli;

/** Bad usage or an unreadable input. The tool prints the message as one line and exits with 2. */
public final class UsageException extends RuntimeException {
  public UsageException(String message) {
    super(message);
  }
}
