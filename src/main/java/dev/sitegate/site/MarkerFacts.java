package dev.sitegate.site;

import org.jspecify.annotations.Nullable;

/** What a build has to tell the {@link Marker}. Null leaves a value as it is. */
public record MarkerFacts(
    @Nullable String name, @Nullable String template, @Nullable Boolean closed) {}
