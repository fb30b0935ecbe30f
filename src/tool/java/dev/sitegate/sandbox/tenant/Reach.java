package dev.sitegate.sandbox.tenant;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/** How much SharePoint's levels let someone do, from the least to the most. */
enum Reach {
  READ("read"),
  EDIT("write"),
  OWN("owner");

  /** Graph's word for it. */
  final String role;

  Reach(String role) {
    this.role = role;
  }

  /** Empty if they open nothing. */
  static Optional<Reach> of(Set<String> levels) {
    return levels.stream()
        .filter(level -> !level.equals(Permissions.PASSAGE))
        .map(
            level ->
                switch (level) {
                  case "Read" -> READ;
                  case "Full Control" -> OWN;
                  default -> EDIT;
                })
        .max(Comparator.naturalOrder());
  }
}
