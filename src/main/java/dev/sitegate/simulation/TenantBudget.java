package dev.sitegate.simulation;

import java.util.stream.IntStream;

/** The SharePoint resource units that one app may spend, as Microsoft lists them by tenant size. */
public record TenantBudget(int perMinute, int perDay) {
  public static TenantBudget forLicences(int licences) {
    int multiple =
        1
            + (int)
                IntStream.of(1_000, 5_000, 15_000, 50_000).filter(tier -> licences > tier).count();
    return new TenantBudget(1_250 * multiple, 1_200_000 * multiple);
  }
}
