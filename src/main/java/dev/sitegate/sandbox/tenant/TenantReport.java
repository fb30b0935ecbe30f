package dev.sitegate.sandbox.tenant;

import java.util.List;

/** What the tenant has been asked, and the sites that it now holds, oldest first. */
public record TenantReport(
    int requests, int resourceUnits, int throttled, List<SiteReport> sites) {}
