package dev.sitegate.cli.file;

import static dev.sitegate.cli.file.CsvCells.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitegate.Json;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.message.RequestParser;
import java.util.List;
import java.util.regex.Pattern;

/** Turns the rows under a header into message bodies. It remembers each ID, but not its row. */
final class CustomerRows {
  static final String TOO_LONG = "the row runs past 64 KB: close its quote, or shorten it";

  private static final Pattern TOTAL =
      Pattern.compile(
          "(?i)((grand |sub-?)?totals?|sum|count|summe|gesamt|totaal|totale)([:\\s(].*)?");

  private final Header header;
  private final String separator;
  private final FirstRows seen = new FirstRows();

  CustomerRows(Header header, String separator) {
    this.header = header;
    this.separator = separator;
  }

  Entry read(long line, List<String> row) {
    try {
      checkIsOneCustomer(row);
      CustomerRequest request = request(row);
      byte[] body = request.toBody();
      checkAgreesWithFirstRow(request.customerId(), line, body);
      return new Entry.Body(line, body);
    } catch (InvalidRequestException e) {
      return new Entry.Unreadable(line, e.reason());
    }
  }

  private void checkIsOneCustomer(List<String> row) {
    String id = header.cell(row, CsvColumn.ID);
    String name = header.cell(row, CsvColumn.NAME);
    if (row.stream().mapToInt(String::length).sum() > RequestParser.MAX_BYTES) {
      throw new InvalidRequestException(TOO_LONG);
    }
    if (!separator.isEmpty() && row.size() > header.names().size()) {
      // Even if the last is empty: the cells before it may have moved one to the right.
      throw new InvalidRequestException(
          "the row has %d cells and the header %d: put quotes around a cell that holds %s"
              .formatted(row.size(), header.names().size(), quote(separator)));
    }
    if (Header.isHeader(row)) {
      throw new InvalidRequestException(
          "the row is a second header: delete it, or give each table its own file");
    }
    if (isTotal(id, name) || (id.isEmpty() && row.stream().anyMatch(TOTAL.asMatchPredicate()))) {
      throw new InvalidRequestException("the row is a total, not a customer: delete it");
    }
    // Two stray quotes make valid CSV, in which one cell has swallowed the rows between them.
    if (id.contains("\n")
        || (!separator.isEmpty() && name.lines().skip(1).anyMatch(s -> s.contains(separator)))) {
      throw new InvalidRequestException(
          "the ID or name runs on into the next line: close its quote, or remove the line break");
    }
    if (row.stream().filter(cell -> !cell.isEmpty()).count() == 1) {
      throw new InvalidRequestException(
          "the row has only one value: give both an ID and a name, or delete it if it is a note");
    }
  }

  /** A real customer may have the ID TOTAL, but then it has a name as well. */
  private static boolean isTotal(String id, String name) {
    return TOTAL.matcher(id).matches()
        && (name.isEmpty() || !Character.isLetter(name.codePointAt(0)));
  }

  /** A blank cell is left out, so that an update or a reapply keeps what the site has. */
  private CustomerRequest request(List<String> row) {
    ObjectNode message = Json.MAPPER.createObjectNode();
    // These two are there even if blank, so that the parser names the fault.
    message.put("customerId", CsvCells.id(header.cell(row, CsvColumn.ID)).value());
    message.put("name", CsvCells.computed(header.cell(row, CsvColumn.NAME)));
    for (int i = 0; i < row.size(); i++) {
      String name = i < header.names().size() ? header.names().get(i) : "";
      String cell = row.get(i);
      if (cell.isEmpty()) {
        continue;
      }
      if (name.isEmpty()) {
        throw new InvalidRequestException(
            "column %d holds %s but has no header: name the column, or delete it"
                .formatted(i + 1, quote(cell)));
      }
      switch (header.columns().get(i)) {
        case ID, NAME -> {}
        case OWNERS -> addPeople(message, "owners", CsvCells.people(name, cell));
        case MEMBERS -> addPeople(message, "members", CsvCells.people(name, cell));
        case TEMPLATE -> message.put("template", cell);
        case REAPPLY -> message.put("reapply", CsvCells.reapply(cell));
        case PRIORITY -> message.put("buildPriority", cell);
        case ADOPT -> message.put("adoptSiteUrl", CsvCells.computed(cell));
        case UPDATE -> message.put("update", CsvCells.isYes(cell));
        case OFFBOARD -> message.put("offboard", CsvCells.isYes(cell));
        case REOPEN -> message.put("reopen", CsvCells.isYes(cell));
        case FIELD -> message.withObjectProperty("fields").put(name, cell);
      }
    }
    return RequestParser.parse(message.toString().getBytes(UTF_8));
  }

  /** A stray separator is blank too: an empty list of members would remove them all. */
  private static void addPeople(ObjectNode message, String role, List<String> people) {
    people.forEach(person -> message.withArrayProperty(role).add(person));
  }

  /** The app would build one of the two, and drop the other as a duplicate. */
  private void checkAgreesWithFirstRow(CustomerId id, long line, byte[] body) {
    long first = seen.lineThatDiffers(id, line, body);
    if (first > 0) {
      throw new InvalidRequestException(
          "the ID %s is also on line %d, with other values: keep one row, or correct the ID"
              .formatted(quote(id.value()), first));
    }
  }
}
