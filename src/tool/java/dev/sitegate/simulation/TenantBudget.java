package dev.sitegate.simulation;

import dev.sitegate.sandbox.budget.Budget;

/**
 * What one app may spend in a tenant of some size, as {@code plan} reports it.
 *
 * @param perMinute SharePoint's resource units, as is {@code perDay}
 */
public record TenantBudget(
    int perMinute, int perDay, int directoryUnitsPerMinute, int directoryWritesPerMinute) {

  public static TenantBudget forLicences(int licences) {
    return new TenantBudget(
        Budget.SHAREPOINT_MINUTE.limit(licences),
        Budget.SHAREPOINT_DAY.limit(licences),
        Budget.DIRECTORY_UNITS.perMinute(licences),
        Budget.DIRECTORY_WRITES.perMinute(licences));
  }
}
