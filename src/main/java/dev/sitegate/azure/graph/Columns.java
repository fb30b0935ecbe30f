package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Replies.required;

import com.microsoft.graph.models.ColumnDefinition;
import com.microsoft.graph.models.ColumnDefinitionCollectionResponse;
import com.microsoft.graph.sites.item.SiteItemRequestBuilder;
import com.microsoft.graph.sites.item.lists.item.ListItemRequestBuilder;
import dev.sitegate.site.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds and creates columns. A repeated create may silently make a second one, so it lists first.
 */
final class Columns {
  // SharePoint stores a name that looks like a spreadsheet's cell in code: Q1 as _x0051_1.
  private static final Pattern ENCODED = Pattern.compile("_x(\\p{XDigit}{4})_");

  private Columns() {}

  /** Returns warnings. */
  static List<String> createInSite(SiteItemRequestBuilder site, List<Column> wanted) {
    return create(wanted, of(site), column -> site.columns().post(column));
  }

  /** Returns warnings. */
  static List<String> createInList(ListItemRequestBuilder list, List<Column> wanted) {
    return create(wanted, of(list), column -> list.columns().post(column));
  }

  static Map<String, ColumnDefinition> of(SiteItemRequestBuilder site) {
    return byName(
        site.columns().get(request -> request.queryParameters.select = ColumnFacets.SELECT),
        next -> site.columns().withUrl(next).get());
  }

  static Map<String, ColumnDefinition> of(ListItemRequestBuilder list) {
    return byName(
        list.columns().get(request -> request.queryParameters.select = ColumnFacets.SELECT),
        next -> list.columns().withUrl(next).get());
  }

  /** A whole listing, by the names that the columns were created with. */
  static Map<String, ColumnDefinition> byName(
      @Nullable ColumnDefinitionCollectionResponse first,
      Function<String, @Nullable ColumnDefinitionCollectionResponse> fetch) {
    Map<String, ColumnDefinition> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Replies.all(first, ColumnDefinitionCollectionResponse::getValue, fetch)
        .forEach(column -> columns.put(decoded(required(column.getName())), column));
    return columns;
  }

  private static List<String> create(
      List<Column> wanted,
      Map<String, ColumnDefinition> existing,
      Consumer<ColumnDefinition> post) {
    List<String> warnings = new ArrayList<>();
    for (Column column : wanted) {
      ColumnDefinition found = existing.get(column.name());
      if (found == null) {
        GraphError.unlessPresent(() -> post.accept(ColumnFacets.definition(column)));
      } else if (!ColumnFacets.isOfType(found, column.type())) {
        warnings.add(
            "the column %s exists and is not a %s column, and was left as it is"
                .formatted(column.name(), column.type()));
      }
    }
    return warnings;
  }

  private static String decoded(String name) {
    return ENCODED
        .matcher(name)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
