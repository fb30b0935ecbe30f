package dev.sitegate.site;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a build has learnt about its site so far. Each step hands it to the next.
 *
 * @param fresh null unless this very run created the group, as in all that the first release stored
 * @param cursor where the last attempt at this step stopped, in that step's own terms
 */
public record Site(
    @Nullable String groupId,
    @Nullable String siteId,
    @Nullable String url,
    @Nullable Fresh fresh,
    @Nullable String cursor) {
  public static final Site UNKNOWN = new Site(null, null, null);

  /**
   * Says that this run has created the site.
   *
   * @param retry whether the step that is given this has been tried before
   */
  public record Fresh(boolean retry) {}

  /** A site that may hold anything. */
  public Site(@Nullable String groupId, @Nullable String siteId, @Nullable String url) {
    this(groupId, siteId, url, null, null);
  }

  /** The site of a group that this run has just created. */
  public static Site created(String groupId) {
    return new Site(groupId, null, null, new Fresh(false), null);
  }

  /** The same, now that it is known where it is. */
  public Site at(String siteId, String url) {
    return new Site(groupId, siteId, url, fresh, cursor);
  }

  /** Null leaves the cursor as it is. */
  public Site goingOnFrom(@Nullable String next) {
    return next == null ? this : new Site(groupId, siteId, url, fresh, next);
  }

  /**
   * Whether this is a step's first attempt, on a site that this run created. Durable may deliver
   * that attempt twice, so it is a reason to expect that nothing is there, and never a proof.
   */
  public boolean untouched() {
    return fresh != null && !fresh.retry();
  }

  /** What a step is given when it is tried again. */
  public Site forRetry() {
    return fresh == null ? this : new Site(groupId, siteId, url, new Fresh(true), cursor);
  }

  /** What the next step is given. */
  public Site forNextStep() {
    return new Site(groupId, siteId, url, fresh == null ? null : new Fresh(false), null);
  }

  /** One site is equal to itself, whatever a run knows of it. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Site site
        && Objects.equals(groupId, site.groupId)
        && Objects.equals(siteId, site.siteId)
        && Objects.equals(url, site.url);
  }

  @Override
  public int hashCode() {
    return Objects.hash(groupId, siteId, url);
  }
}
