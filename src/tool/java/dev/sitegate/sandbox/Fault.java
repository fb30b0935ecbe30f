package dev.sitegate.sandbox;

import java.util.Locale;

/** Trouble that a sandbox can be asked to make. */
public enum Fault {
  /** The tenant's rate budget is tight. */
  THROTTLE,
  /** The tenant answers 5xx and HTML error pages, and loses replies to writes that took effect. */
  FLAKY,
  /** Sites take three times as long to appear. */
  SLOW_SITE,
  /** Service Bus throttles the queue for a minute, once the app begins to read it. */
  BUSY_QUEUE,
  /** The first build stays Pending for ever, and cannot be terminated. */
  WEDGE,
  /** A new group refuses people for a while, and its new site answers a lone 403. */
  REPLICATION;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
