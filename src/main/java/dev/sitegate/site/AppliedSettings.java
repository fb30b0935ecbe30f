package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.sitegate.site.engine.Inventory;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The inventory's part about the settings that builds have dealt with. A setting's value cannot
 * tell whether it was never made or an owner has put it back, and this can.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class AppliedSettings {
  private final SortedSet<String> names = new TreeSet<>();

  private AppliedSettings() {}

  public static AppliedSettings in(Inventory inventory) {
    return inventory.part("settings", AppliedSettings.class);
  }

  static AppliedSettings of(StepContext context) {
    return in(context.inventory());
  }

  /**
   * Runs {@code apply}, unless a build has run it to its end before. The setting's name never
   * changes.
   */
  static void once(StepContext context, String setting, Runnable apply) {
    AppliedSettings applied = of(context);
    if (!applied.has(setting)) {
      apply.run();
      applied.add(List.of(setting));
    }
  }

  public boolean has(String setting) {
    return names.contains(setting);
  }

  public void add(List<String> settings) {
    names.addAll(settings);
  }
}
