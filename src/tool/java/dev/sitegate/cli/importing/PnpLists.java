package dev.sitegate.cli.importing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Ints;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** PnP's {@code ListInstance}, with its fields, views, rows, folders and permissions. */
final class PnpLists {
  private final ImportedList list;
  private final Draft draft;

  private PnpLists(ImportedList list) {
    this.list = list;
    this.draft = list.draft();
  }

  static void add(Lists lists, Element instance) {
    String url = instance.get("Url");
    lists
        .open(instance, instance.get("Title"), Tokens.pathInSite(url).orElse(url))
        .ifPresent(list -> new PnpLists(list).fill(lists, instance));
  }

  private void fill(Lists lists, Element instance) {
    lists.describe(list, instance);
    for (Element binding : instance.all("ContentTypeBindings/ContentTypeBinding")) {
      if (binding.is("Remove")) {
        binding.leave("a build removes no content");
      } else {
        list.contentType(binding, binding.get("ContentTypeID"), lists.columns);
      }
    }
    if (list.json().has("contentTypes")) {
      instance.get("ContentTypesEnabled");
    }
    for (Element field : instance.all("Fields/Field")) {
      lists.columns.field(field, list.known()).ifPresent(column -> list.column(column, field));
    }
    for (Element field : instance.all("FieldRefs/FieldRef")) {
      if (field.is("Remove")) {
        field.leave("a build removes no content");
      } else {
        Columns.referred(field, list.known()).ifPresent(column -> list.column(column, field));
      }
    }
    instance.all("FieldDefaults/FieldDefault").forEach(it -> fieldDefault(it, lists.columns));
    instance.all("Views/View").forEach(view -> Views.fromXml(list, view));
    if (list.isLibrary()) {
      versioning(instance);
      restrict(instance, "");
      instance.all("Folders/Folder").forEach(folder -> folder(folder, ""));
      instance.all("DataRows").forEach(it -> it.leave("only a list has starter items"));
    } else {
      instance.all("DataRows/DataRow").forEach(this::item);
      instance.all("Folders").forEach(it -> it.leave("only a library has folders"));
      restrict(instance, "");
    }
  }

  private void versioning(Element instance) {
    if (instance.peek("EnableVersioning").matches("(?i)true|1")
        && instance.is("EnableVersioning")) {
      Integer most = Ints.tryParse(instance.get("MaxVersionLimit"));
      list.json()
          .putObject("versioning")
          .put("majorVersions", most == null || most == 0 ? 500 : most)
          .put("minorVersions", instance.is("EnableMinorVersions"));
    }
  }

  private void fieldDefault(Element given, Columns columns) {
    Optional<ObjectNode> found = Columns.referred(given, list.known());
    if (given.text().isEmpty()) {
      given.leave("it gives no value");
    } else if (found.isPresent()) {
      ObjectNode column = found.get();
      if (columns.ofSite.containsValue(column) || draft.originsOf(column).size() > 1) {
        given.change("the default holds wherever the column is used");
      }
      draft.set(column, "default", Columns.value(column, given, given.text()), given);
    }
  }

  private void item(Element row) {
    ObjectNode item = draft.add(list.json(), "items", row);
    for (Element cell : row.all("DataValue")) {
      if (cell.get("FieldName").equalsIgnoreCase("Title")) {
        item.put("Title", Tokens.in(cell.carry(), cell.text()));
      } else if (!cell.text().isEmpty()) {
        Columns.referred(cell, list.known())
            .ifPresent(
                it ->
                    draft.set(
                        item,
                        it.path("name").asText(),
                        Columns.value(it, cell, cell.text()),
                        cell));
      } else {
        cell.leave("it gives no value");
      }
    }
  }

  private void folder(Element folder, String parent) {
    String path = parent + Tokens.in(folder, folder.get("Name"));
    draft.add(list.json(), "folders", path, folder);
    restrict(folder, path);
    folder.all("Folder").forEach(child -> folder(child, path + "/"));
  }

  /** Whoever cannot be carried loses access, so that what was private stays so. */
  private void restrict(Element owner, String path) {
    for (Element broken : owner.all("Security/BreakRoleInheritance")) {
      if (broken.is("CopyRoleAssignments")) {
        broken.change("members do not keep their access: only those named do");
      }
      Map<String, ObjectNode> byAccess = new LinkedHashMap<>();
      for (Element grant : broken.all("RoleAssignment")) {
        String role = grant.get("RoleDefinition");
        if (!role.matches("(?i)Read|Edit|Contribute|Design|Full Control") || grant.is("Remove")) {
          grant.leave("only read and edit access can be granted, and none removed");
          continue;
        } else if (!role.matches("(?i)Read|Edit|Contribute")) {
          grant.change("it gives edit access, not " + role);
        }
        String access = role.equalsIgnoreCase("Read") ? "read" : "edit";
        principal(
            grant,
            byAccess.computeIfAbsent(access, it -> draft.root.objectNode().put("access", it)));
      }
      byAccess.values().removeIf(rule -> !rule.has("people") && !rule.has("groups"));
      if (byAccess.isEmpty()) {
        broken.change("only the site's owners can open it");
        byAccess.put("", draft.root.objectNode());
      }
      for (ObjectNode rule : byAccess.values()) {
        list.json()
            .withArrayProperty("restricted")
            .add(path.isEmpty() ? rule : rule.put("path", path));
      }
      // The rules are no parts of their own: if one is refused, all that it guards goes with it.
      broken.carry();
    }
  }

  private void principal(Element grant, ObjectNode rule) {
    String claim = grant.get("Principal");
    String name = claim.substring(claim.lastIndexOf('|') + 1);
    if (name.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      draft.add(rule, "groups", name, grant);
    } else if (name.matches("(?i).+@.+|\\{parameter:[^{}]+}")) {
      draft.add(rule, "people", Tokens.in(grant, name), grant);
    } else {
      grant.leave("access goes to people and Entra groups, not to SharePoint groups");
    }
  }
}
