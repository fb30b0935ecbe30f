package dev.sitegate.site;

import dev.sitegate.message.CustomerId;
import java.util.Optional;
import java.util.function.Function;

/** The Microsoft 365 tenant in which sites are built. Implementations are thread-safe. */
public interface Tenant {
  /**
   * Makes one attempt at a step. It never sleeps, and never throws for a fault of the tenant or the
   * network: all waiting and retrying is the caller's.
   *
   * @param site what the previous step returned, or {@link Site#UNKNOWN} for the first
   */
  StepResult run(Step step, Site site);

  /**
   * Whether a build for this customer has reached its last step. It costs one directory read.
   *
   * @throws TenantException if that read fails
   */
  boolean hasFinishedSite(CustomerId id);

  /**
   * The site that {@link #hasFinishedSite} tells of.
   *
   * @throws TenantException if a read fails
   */
  Optional<FinishedSite> findFinishedSite(CustomerId id);

  /**
   * A page of all finished sites, for one directory read. A page may be empty and not be the last.
   * A site of the first release has no URL here: {@link #findFinishedSite} asks for that.
   *
   * @param after empty for the first page, and then the previous page's {@code next}
   * @throws TenantException if the read fails
   */
  FinishedSite.Page finishedSites(String after);

  /**
   * Runs reads that are no part of a build.
   *
   * @throws TenantException if one fails
   */
  <T> T read(Function<TenantAccess, T> reads);
}
