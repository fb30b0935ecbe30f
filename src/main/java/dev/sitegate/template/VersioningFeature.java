package dev.sitegate.template;

import dev.sitegate.site.VersioningStep;

/** A library's {@code versioning}. */
final class VersioningFeature implements Feature {
  private static final String KEY = "versioning";
  // Each leaves a note on the group, where all notes share 2 KB.
  private static final int MAX_LIBRARIES = 50;

  private record Entry(int majorVersions, boolean minorVersions) {}

  @Override
  public void check(Node template) {
    template.each("libraries").stream()
        .map(library -> library.get(KEY))
        .filter(Node::isPresent)
        .skip(MAX_LIBRARIES)
        .findFirst()
        .ifPresent(it -> it.report("at most " + MAX_LIBRARIES + " libraries can have this key"));
  }

  @Override
  public void plan(PlanDraft draft) {
    for (PlanDraft.DeclaredList list : draft.lists()) {
      Definition.read(list.json().path(KEY), Entry.class)
          .map(it -> new VersioningStep(list.name(), it.majorVersions(), it.minorVersions()))
          .ifPresent(step -> draft.add(Stage.LIST_SETTINGS, step));
    }
  }
}
