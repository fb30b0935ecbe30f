package dev.sitegate.site.engine;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The inventory's part about a template's content. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class ContentInventory {
  /**
   * What SiteGate last applied to one resource.
   *
   * @param id empty if it is not known
   * @param name by which to find it then
   * @param ours whether SiteGate made it, and did not find it there
   * @param pending whether SiteGate has set out to make it, and may not have
   * @param intended the values that SiteGate has set out to write, and may have
   */
  public record Entry(
      String id,
      String name,
      SortedMap<String, String> values,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ours,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean pending,
      @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
          Map<String, String> intended) {
    public Entry(
        String id, String name, SortedMap<String, String> values, boolean ours, boolean pending) {
      this(id, name, values, ours, pending, Map.of());
    }

    /** Its values, with the intended ones that the site turns out to have. */
    public SortedMap<String, String> lastAppliedTo(Observed found) {
      SortedMap<String, String> last = new TreeMap<>(values);
      last.putAll(Maps.difference(intended, found.values()).entriesInCommon());
      return last;
    }
  }

  public final SortedMap<ResourceKey, Entry> entries = new TreeMap<>();

  private ContentInventory() {}

  public static ContentInventory in(Inventory inventory) {
    return inventory.part("content", ContentInventory.class);
  }

  public Optional<Entry> find(ResourceKey key) {
    return Optional.ofNullable(entries.get(key));
  }

  /**
   * Of something that no entry tells of, as in an earlier release's site, only the name is known.
   */
  public void rename(Rename rename) {
    if (!entries.containsKey(rename.target())) {
      String name = rename.from().name();
      entries.putIfAbsent(
          rename.from(),
          new Entry("", name, new TreeMap<>(Map.of(Declared.NAME, name)), false, false));
    }
    rename.applyTo(entries);
  }
}
