package dev.sitegate.site;

import org.jspecify.annotations.Nullable;

/** What a build has learnt about its site so far. Each step hands it to the next. */
public record Site(@Nullable String groupId, @Nullable String siteId, @Nullable String url) {
  public static final Site UNKNOWN = new Site(null, null, null);
}
