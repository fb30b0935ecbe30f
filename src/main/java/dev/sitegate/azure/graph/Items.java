package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Replies.required;

import com.microsoft.graph.models.ColumnDefinition;
import com.microsoft.graph.models.FieldValueSet;
import com.microsoft.graph.models.ListItem;
import com.microsoft.graph.models.ListItemCollectionResponse;
import com.microsoft.graph.sites.item.lists.item.ListItemRequestBuilder;
import dev.sitegate.site.Column;
import dev.sitegate.site.ContentStep.AddItems;
import java.util.List;
import java.util.Map;

/** Adds starter items. Graph accepts any number of equal items, so each carries a key. */
final class Items {
  private static final String KEY = Column.ITEM_KEY.name();
  private static final String TITLE = Column.TITLE.name();

  private Items() {}

  static void add(ListItemRequestBuilder list, List<AddItems.Item> items) {
    Map<String, ColumnDefinition> columns = Columns.of(list);
    List<Map<String, Object>> existing = keysAndTitles(list);
    for (AddItems.Item item : items) {
      if (existing.stream().noneMatch(fields -> isSame(item, fields))) {
        list.items().post(newItem(item, columns));
      }
    }
  }

  /** An item with no key is one that a person added, perhaps before the template did. */
  private static boolean isSame(AddItems.Item item, Map<String, Object> fields) {
    return fields.get(KEY) != null
        ? item.key().equals(fields.get(KEY))
        : String.valueOf(item.values().get(TITLE))
            .equalsIgnoreCase(String.valueOf(fields.get(TITLE)));
  }

  private static List<Map<String, Object>> keysAndTitles(ListItemRequestBuilder list) {
    return Replies.all(
            list.items()
                .get(
                    request -> {
                      request.queryParameters.expand =
                          new String[] {"fields($select=" + TITLE + "," + KEY + ")"};
                      request.queryParameters.top = 999;
                    }),
            ListItemCollectionResponse::getValue,
            next -> list.items().withUrl(next).get())
        .stream()
        .map(item -> required(item.getFields()).getAdditionalData())
        .toList();
  }

  private static ListItem newItem(AddItems.Item item, Map<String, ColumnDefinition> columns) {
    FieldValueSet fields = new FieldValueSet();
    fields.getAdditionalData().put(KEY, item.key());
    item.values()
        .forEach(
            (name, value) -> {
              ColumnDefinition column = columns.get(name);
              if (column == null) {
                throw Replies.notYet("the column " + name);
              }
              fields.getAdditionalData().put(required(column.getName()), value);
            });
    ListItem created = new ListItem();
    created.setFields(fields);
    return created;
  }
}
