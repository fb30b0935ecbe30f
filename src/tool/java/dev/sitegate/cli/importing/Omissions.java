package dev.sitegate.cli.importing;

import java.util.Map;
import java.util.regex.Pattern;

/** Why an element that no converter claims is left, and which attributes are worth reporting. */
final class Omissions {
  private static final Map<String, String> REASONS =
      Map.ofEntries(
          Map.entry("remove.*|delete.*", "a build removes no content"),
          Map.entry("globalnavigation|footer.*", "a template sets the site's main navigation only"),
          Map.entry("header|setsitebranding", "headers keep SharePoint's own look"),
          Map.entry(
              "jslink|xsllink|.*formatter|aggregations|viewdata",
              "views and columns keep SharePoint's own look"),
          Map.entry("file", "it is in no library of the template, and no carried image uses it"),
          Map.entry("fieldref", "nothing that was carried needs it"),
          Map.entry("directory", "a template names each file: list them"),
          Map.entry("setsitelogo", "a template needs the logo as a file: add \"logo\""),
          Map.entry("include|provisioningtemplatefile", "other files are not read: paste it in"),
          Map.entry(
              "sitegroups?|permissions|additional(administrators|visitors)|addprincipaltospgroup",
              "a site has its group's owners and members, and no other groups or permission levels"),
          Map.entry("security", "these permissions are NOT SET: check who may open what it guards"),
          Map.entry(
              "termgroups?", "the term store belongs to the tenant, not to one customer's site"),
          Map.entry("tenant", "a build changes one site, never the tenant"),
          Map.entry(
              ".*customactions?|addins|applicationlifecyclemanagement|providers|installsolution|associate.*",
              "a template installs and runs no code"),
          Map.entry(
              "workflows|.*webhooks|triggerflow",
              "a template starts no flows and calls no addresses"),
          Map.entry("pages|publishing|composedlook", "it belongs to classic sites"),
          Map.entry("localizations", "a template has one language"));

  /** IDs, notes about the file, and how to treat what exists, which a new site has none of. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "(?i)\\$schema|UpdateChildren|AllowDeletion|schemaLocation|version|Author|Generator|ImagePreviewUrl|ID|ProvisioningId"
              + "|SourceID|WebId|StaticName|ColName|RowOrdinal|TemplateFeatureID|BaseViewID"
              + "|Overwrite|UpdateBehavior|KeyColumn|IsExternal|Default(Display|Edit|New)FormUrl");

  /** Values that ask for what SharePoint does anyway. */
  private static final Pattern USUAL =
      Pattern.compile(
          "(?i)Level=(1|Published)|Paged=true|isPaged=true|Mobile(Default)?View=true|Scope=(RootSite|Undefined)"
              + "|ContentTypeID=0x(0120)?|ImageUrl=/_layouts/.*|DocumentTemplate=.*/Forms/template\\.dotx?"
              + "|Url=.*/AllItems\\.aspx|NavigationType=Structural(Local)?|MaxLength=255|Format=(Dropdown|Hyperlink)"
              + "|ListExperience=(Auto|NewExperience)|Layout=Article|source=Input|CalendarType=Gregorian");

  /** Switches that are on unless a file says otherwise. */
  private static final Pattern USUALLY_ON =
      Pattern.compile(
          "(?i)Enable(Attachments|FolderCreation|Comments|Versioning)|QuickLaunchEnabled|ShowIn.*|(is)?Paged"
              + "|IsVisible|Ascending|Min|Max|Decimals|Allow.*|MembersCanShare");

  private Omissions() {}

  static String reason(Element element) {
    return REASONS.entrySet().stream()
        .filter(reason -> element.kind().matches(reason.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("a template has nothing like it");
  }

  /** Whether the site may differ for want of this attribute. When in doubt, it may. */
  static boolean matters(String name, String value) {
    if (value.isBlank()
        || BOOKKEEPING.matcher(name).matches()
        || USUAL.matcher(name + "=" + value).matches()) {
      return false;
    }
    boolean off = value.matches("(?i)false|0|none");
    return USUALLY_ON.matcher(name).matches() ? off || !value.equalsIgnoreCase("true") : !off;
  }
}
