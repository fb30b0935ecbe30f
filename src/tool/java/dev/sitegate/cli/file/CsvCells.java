package dev.sitegate.cli.file;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.sitegate.message.Addresses;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.InvalidRequestException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads single cells. One that is damaged or unclear throws {@link InvalidRequestException}. */
final class CsvCells {
  // Files that were joined end to end have a byte-order mark at each joint.
  private static final CharMatcher PADDING =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\uFEFF\u200B\0"));
  // Exports write ="007" to keep Excel from dropping the zeros.
  private static final Pattern TEXT_FORMULA = Pattern.compile("^=\"([^\"]*)\"$");
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+)?[Ee]\\+\\d+|\\d+\\.0");
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("#(N/A|NAME\\?|(REF|VALUE|NUM|NULL|SPILL|DIV/0)!|##+)");

  private static final Pattern ADDRESS_OR_OBJECT_ID =
      Pattern.compile("[^@<>\":(]+@[\\p{L}\\p{N}.-]+|[\\p{XDigit}-]{36}");
  private static final Set<String> YES = Set.of("true", "yes", "y", "1");
  private static final Set<String> NO = Set.of("false", "no", "n", "0", "");

  private CsvCells() {}

  /** The cell as a spreadsheet shows it. */
  static String text(String cell) {
    String text = PADDING.trimFrom(cell).replace("\r\n", "\n");
    return text.startsWith("=") ? TEXT_FORMULA.matcher(text).replaceFirst("$1") : text;
  }

  static CustomerId id(String cell) {
    if (ROUNDED.matcher(cell).matches()) {
      throw new InvalidRequestException(
          ("the ID %s was rewritten as a number, as Excel does to long ones: export the list"
                  + " again, with the ID column formatted as Text")
              .formatted(quote(cell)));
    }
    return new CustomerId(computed(cell));
  }

  static String computed(String cell) {
    if (FORMULA_ERROR.matcher(cell).matches()) {
      throw new InvalidRequestException(
          quote(cell) + " is a spreadsheet's error, not a value: correct the cell");
    }
    return cell;
  }

  /** A CRM's Owner column often holds names, with which every build would fail. */
  static List<String> people(String header, String cell) {
    List<String> people = Addresses.in(cell);
    if (!people.stream().allMatch(ADDRESS_OR_OBJECT_ID.asMatchPredicate())) {
      throw new InvalidRequestException(
          "the column %s holds %s: give e-mail addresses, or rename the column"
              .formatted(quote(header), quote(cell)));
    }
    return people;
  }

  static boolean isYesOrNo(String cell) {
    return isYes(cell) || NO.contains(cell.toLowerCase(Locale.ROOT));
  }

  static boolean isYes(String cell) {
    return YES.contains(cell.toLowerCase(Locale.ROOT));
  }

  static boolean reapply(String cell) {
    if (!isYesOrNo(cell)) {
      throw new InvalidRequestException("reapply is " + quote(cell) + ": write yes or no");
    }
    return isYes(cell);
  }

  static String quote(String cell) {
    return '"' + Ascii.truncate(cell, 60, "...") + '"';
  }
}
