package dev.sitegate.site;

import dev.sitegate.message.CustomerId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the tenant tells of a site that SiteGate has finished. The first release's marker names no
 * template.
 */
public record FinishedSite(
    CustomerId customerId,
    @Nullable String name,
    @Nullable String template,
    boolean closed,
    @Nullable String groupId,
    @Nullable String url) {
  /** Part of a listing. {@code next} is null on its last page. */
  public record Page(List<FinishedSite> sites, @Nullable String next) {}
}
