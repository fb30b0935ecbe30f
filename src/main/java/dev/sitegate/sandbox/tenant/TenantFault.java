package dev.sitegate.sandbox.tenant;

/** Ways for the tenant to have a bad day. */
public enum TenantFault {
  /** A rate budget smaller than one build. */
  THROTTLE,
  /** Server errors, HTML error pages, lost replies, and pages that fail to publish at first. */
  FLAKY,
  /** Sites take three times as long to appear. */
  SLOW_SITE
}
