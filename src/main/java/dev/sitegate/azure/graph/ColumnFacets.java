package dev.sitegate.azure.graph;

import static java.util.Objects.requireNonNullElse;

import com.microsoft.graph.models.BooleanColumn;
import com.microsoft.graph.models.ChoiceColumn;
import com.microsoft.graph.models.ColumnDefinition;
import com.microsoft.graph.models.CurrencyColumn;
import com.microsoft.graph.models.DateTimeColumn;
import com.microsoft.graph.models.NumberColumn;
import com.microsoft.graph.models.PersonOrGroupColumn;
import com.microsoft.graph.models.TextColumn;
import dev.sitegate.site.Column;

/** Graph gives a column's type by which one of its facets is present. */
final class ColumnFacets {
  /** Graph leaves hidden columns out of a listing unless {@code hidden} is selected. */
  static final String[] SELECT = {
    "id",
    "name",
    "hidden",
    "text",
    "number",
    "dateTime",
    "choice",
    "boolean",
    "personOrGroup",
    "currency"
  };

  private ColumnFacets() {}

  static boolean isOfType(ColumnDefinition column, Column.Type type) {
    Object facet =
        switch (type) {
          case TEXT -> column.getText();
          case NUMBER -> column.getNumber();
          case DATE -> column.getDateTime();
          case CHOICE -> column.getChoice();
          case BOOLEAN -> column.getBoolean();
          case PERSON -> column.getPersonOrGroup();
          case CURRENCY -> column.getCurrency();
        };
    return facet != null;
  }

  static ColumnDefinition definition(Column column) {
    ColumnDefinition definition = new ColumnDefinition();
    definition.setName(column.name());
    definition.setDisplayName(requireNonNullElse(column.displayName(), column.name()));
    definition.setDescription(requireNonNullElse(column.description(), ""));
    definition.setRequired(column.required());
    definition.setHidden(column.equals(Column.ITEM_KEY));
    switch (column.type()) {
      case TEXT -> {
        TextColumn text = new TextColumn();
        text.setAllowMultipleLines(column.multiline());
        // In rich text, a value would be HTML.
        text.setTextType("plain");
        definition.setText(text);
      }
      case NUMBER -> {
        NumberColumn number = new NumberColumn();
        number.setDecimalPlaces("automatic");
        definition.setNumber(number);
      }
      case DATE -> {
        DateTimeColumn date = new DateTimeColumn();
        date.setFormat("dateOnly");
        definition.setDateTime(date);
      }
      case CHOICE -> {
        ChoiceColumn choice = new ChoiceColumn();
        choice.setChoices(column.choices());
        choice.setDisplayAs("dropDownMenu");
        definition.setChoice(choice);
      }
      case BOOLEAN -> definition.setBoolean(new BooleanColumn());
      case PERSON -> {
        PersonOrGroupColumn person = new PersonOrGroupColumn();
        person.setChooseFromType("peopleOnly");
        definition.setPersonOrGroup(person);
      }
      case CURRENCY -> {
        CurrencyColumn currency = new CurrencyColumn();
        currency.setLocale(requireNonNullElse(column.locale(), "en-US"));
        definition.setCurrency(currency);
      }
    }
    return definition;
  }
}
