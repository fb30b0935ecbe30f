package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * What the tenant has been asked, and the sites that it now holds, oldest first.
 *
 * @param resourceUnits SharePoint's alone
 * @param pollUnits those of them that went on asking for a site before it was there
 */
public record TenantReport(
    int requests,
    int resourceUnits,
    int pollUnits,
    int directoryUnits,
    int directoryWrites,
    int throttled,
    List<SiteReport> sites) {

  /** SharePoint's units for each site, without polls. Retries and throttled requests count. */
  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public double unitsPerSite() {
    return sites.isEmpty() ? 0 : (double) (resourceUnits - pollUnits) / sites.size();
  }
}
