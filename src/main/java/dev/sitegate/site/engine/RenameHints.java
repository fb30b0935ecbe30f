package dev.sitegate.site.engine;

import static java.util.stream.Collectors.toSet;

import dev.sitegate.Json;
import dev.sitegate.site.engine.Difference.Action;
import dev.sitegate.site.engine.ResourceKey.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Notices an edit that was probably meant as a rename. */
public final class RenameHints {
  private static final Set<String> RENAMEABLE =
      Stream.of(Kind.LIST, Kind.FOLDER, Kind.VIEW, Kind.PAGE, Kind.LINK, Kind.CHANNEL)
          .map(kind -> kind.word)
          .collect(toSet());

  private RenameHints() {}

  /** A sentence for each place where just one thing of a kind goes, and just one comes. */
  public static List<String> in(List<Difference> all) {
    List<String> hints = new ArrayList<>();
    for (Difference gone : all) {
      if (goes(gone) && RENAMEABLE.contains(gone.kind())) {
        List<Difference> beside =
            all.stream()
                .filter(it -> it.kind().equals(gone.kind()) && place(it).equals(place(gone)))
                .toList();
        List<Difference> come = beside.stream().filter(it -> it.action() == Action.CREATE).toList();
        if (come.size() == 1 && beside.stream().filter(RenameHints::goes).count() == 1) {
          hints.add(
              "If the %s %s is %s under a new name, give it \"renamedFrom\": %s."
                  .formatted(
                      gone.kind(),
                      come.get(0).name(),
                      gone.name(),
                      Json.write(gone.name().substring(place(gone).length()))));
        }
      }
    }
    return hints;
  }

  private static boolean goes(Difference difference) {
    return difference.action() == Action.KEEP || difference.action() == Action.REMOVE;
  }

  private static String place(Difference difference) {
    return difference.name().substring(0, difference.name().lastIndexOf('/') + 1);
  }
}
