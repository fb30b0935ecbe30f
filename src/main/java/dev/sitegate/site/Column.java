package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column of a site or a list.
 *
 * @param name the internal name, which stays when people rename the column
 * @param locale picks a currency column's currency
 */
public record Column(
    String name,
    Type type,
    @Nullable String displayName,
    @Nullable String description,
    boolean required,
    boolean multiline,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> choices,
    @Nullable String locale) {

  /** Every list is born with it. */
  public static final Column TITLE = text("Title");

  /** Hidden. It says which starter item an item began as, whatever people have made of it since. */
  public static final Column ITEM_KEY = text("SiteGateKey");

  public enum Type {
    TEXT,
    NUMBER,
    DATE,
    CHOICE,
    BOOLEAN,
    PERSON,
    CURRENCY;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static Column text(String name) {
    return new Column(name, Type.TEXT, null, null, false, false, List.of(), null);
  }
}
