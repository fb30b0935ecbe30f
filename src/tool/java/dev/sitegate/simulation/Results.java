package dev.sitegate.simulation;

import java.util.List;

/**
 * What a simulation measured.
 *
 * @param lost customers with no site, no message, no active run and no logged failure
 * @param unfinished customers with no site that are neither lost nor cancelled, as behind a slot
 *     wedged for ever
 * @param startsOverCap builds that went to work beyond the cap in force
 * @param boundSeconds the makespan of the same builds with no idle slot
 * @param boundMaxWaitSeconds their longest wait
 * @param unitsPerSite SharePoint's, with polls and throttled requests
 * @param limitSeconds the units spent over the tenant's budget, plus one build
 * @param maxHighWaitSeconds the longest wait of a customer of high priority, or 0 with none
 * @param violations of the guarantees that the policy gives
 */
public record Results(
    Scenario.Gating policy,
    int completed,
    int lost,
    int unfinished,
    int duplicateSites,
    int peakActive,
    int startsOverCap,
    double makespanSeconds,
    double boundSeconds,
    double firstSiteSeconds,
    double maxWaitSeconds,
    double boundMaxWaitSeconds,
    double deliveriesPerCustomer,
    int outOfOrderStarts,
    double throttledShare,
    double unitsPerSite,
    double limitSeconds,
    double tableCallsPerCustomer,
    double tableConflictsPerCustomer,
    double maxHighWaitSeconds,
    List<Violation> violations) {}
