package dev.sitegate.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import dev.sitegate.site.AppliedSettings;
import dev.sitegate.site.Folder;
import dev.sitegate.site.JsonApi;
import dev.sitegate.site.Marker;
import dev.sitegate.site.Role;
import dev.sitegate.site.Securable;
import dev.sitegate.site.StepContext;
import dev.sitegate.site.engine.Inventory;
import dev.sitegate.site.engine.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Makes the inventory of a site that has none, from the two open extensions in which formats 1 and
 * 2 kept what they had done. Those hold digests, which can only be matched against names that are
 * known today.
 */
public final class OldMarkers {
  private static final String SETTINGS = "dev.sitegate.applied";

  // A roster has six characters and a hex digit for each person: two bits as owner, two as member.
  private static final Pattern ROSTER_ENTRY = Pattern.compile("([\\w-]{6})(\\p{XDigit})");
  private static final int ADDED = 1;
  private static final int FOUND = 2;
  private static final int CHANGING = 3;
  private static final String OVERFLOWED = "+";

  /** The IDs of the permission levels, by their names in a digest. */
  private static final Map<String, String> LEVELS =
      ImmutableMap.of("read", "1073741826", "contribute", "1073741827");

  private OldMarkers() {}

  /**
   * Copies the settings that were made once. The digests of restrictions and grants are among them.
   */
  public static void copySettings(JsonApi graph, String groupId, Inventory inventory) {
    for (JsonNode extension :
        graph.get("/groups/" + groupId + "?$select=id&$expand=extensions").path("extensions")) {
      if (extension.path("id").asText().endsWith(SETTINGS)) {
        AppliedSettings.in(inventory)
            .add(Streams.stream(extension.path("settings")).map(JsonNode::asText).toList());
      }
    }
  }

  /**
   * The entries for those of these people, by user ID, whom the marker's roster has in the role.
   *
   * @param onRecord whom the register says SiteGate named. That is believed where there is no
   *     roster or it overflowed, unless the site was adopted
   */
  public static Map<String, Inventory.Entry> people(
      Marker marker, Role role, Map<String, Resource> people, Set<String> onRecord) {
    String roster = marker.text(Marker.OLD_ROSTER);
    Map<String, Integer> standings = new HashMap<>();
    ROSTER_ENTRY
        .matcher(Strings.nullToEmpty(roster))
        .results()
        .forEach(
            it ->
                standings.put(
                    it.group(1),
                    (Integer.parseInt(it.group(2), 16) >> (role == Role.OWNER ? 2 : 0)) & 3));
    boolean believesRecord =
        (roster == null || roster.endsWith(OVERFLOWED)) && !marker.is(Marker.Flag.ADOPTED);
    Map<String, Inventory.Entry> entries = new HashMap<>();
    people.forEach(
        (id, person) -> {
          String key =
              BaseEncoding.base64Url()
                  .encode(Hashing.sha256().hashString(id, UTF_8).asBytes())
                  .substring(0, 6);
          int standing =
              standings.getOrDefault(key, believesRecord && onRecord.contains(id) ? ADDED : 0);
          if (standing != 0) {
            entries.put(id, Inventory.Entry.of(person, standing != FOUND, standing == CHANGING));
          }
        });
    return entries;
  }

  public static boolean wasRestricted(Folder place, StepContext context) {
    return AppliedSettings.in(context.inventory()).has(setting(place));
  }

  /**
   * The entries for the grants that were made on a place, by login in lower case.
   *
   * @param named the logins of those whom the template names now, by address or ID. One who was
   *     granted and is no holder was removed by an owner
   */
  public static Map<String, Inventory.Entry> grants(
      Folder place,
      List<Securable.Holder> holders,
      Map<String, String> named,
      StepContext context) {
    Map<String, String> logins = new HashMap<>(named);
    for (Securable.Holder holder : holders) {
      String login = holder.login().toLowerCase(Locale.ROOT);
      logins.put(login.substring(login.lastIndexOf('|') + 1), login);
      logins.put(holder.email(), login);
    }
    AppliedSettings settings = AppliedSettings.in(context.inventory());
    Map<String, Inventory.Entry> entries = new HashMap<>();
    logins.forEach(
        (who, login) ->
            LEVELS.forEach(
                (level, id) -> {
                  if (settings.has(setting(place) + digest(level + who))) {
                    entries.put(login, new Inventory.Entry(id, who, true, false));
                  }
                }));
    return entries;
  }

  private static String setting(Folder place) {
    return "r" + digest(place.toString());
  }

  private static String digest(String text) {
    return Hashing.sha256()
        .hashString(text.toLowerCase(Locale.ROOT), UTF_8)
        .toString()
        .substring(0, 7);
  }
}
