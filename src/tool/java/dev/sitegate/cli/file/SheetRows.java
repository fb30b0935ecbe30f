package dev.sitegate.cli.file;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.sitegate.cli.file.Table.BrokenException;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.message.RequestParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler.SheetContentsHandler;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;

/** One pass over a sheet, which hands a visitor the rows that the sheet's CSV would have. */
final class SheetRows implements SheetContentsHandler {
  /** The only way to stop a SAX parser. */
  private static final class Stop extends RuntimeException {}

  private static final int MAX_ROW_TEXT = 16 * RequestParser.MAX_BYTES;
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

  private final SheetStrings strings;
  private final SheetValues values;
  private final Table.Visitor visitor;
  private List<String> cells = new ArrayList<>();
  private long line;
  private long rowText;
  private int idColumn = -1;

  // Of the cell being read.
  private int column;
  private String type = "n";
  private int style;
  private boolean formula;
  private String stored = "";

  SheetRows(SheetStrings strings, SheetValues values, Table.Visitor visitor) {
    this.strings = strings;
    this.values = values;
    this.visitor = visitor;
  }

  void read(WorkbookArchive archive, PackagePart sheet) throws IOException {
    try {
      archive.parse(sheet, new Parser());
    } catch (Stop e) {
      // The visitor has seen enough.
    } catch (UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
    } catch (InvalidRequestException e) {
      throw new BrokenException(Math.max(1, line), e.reason());
    } catch (IOException | SAXException | RuntimeException e) {
      throw new BrokenException(Math.max(1, line), Workbook.DAMAGED);
    }
  }

  @Override
  public void startRow(int index) {
    if (index > line) {
      pass(line + 1, List.of());
    }
    // A row need not have a number.
    line = Math.max(index, line) + 1;
    checkLength(line);
    cells = new ArrayList<>();
    column = -1;
    rowText = 0;
  }

  @Override
  public void cell(@Nullable String reference, @Nullable String value, @Nullable XSSFComment note) {
    stored = requireNonNullElse(value, "");
  }

  private void endCell() {
    if (formula && values.isUncalculated(type, stored)) {
      throw new InvalidRequestException(
          "the formula in %s%d has no stored value: open the workbook in Excel, and save it"
              .formatted(CellReference.convertNumToColString(column), line));
    }
    take(type.equals("s") ? stored.length() : 0);
    String text = CsvCells.text(values.text(type, style, stored, column == idColumn));
    if (!text.isEmpty()) {
      while (cells.size() <= column) {
        cells.add("");
      }
      cells.set(column, text);
    }
  }

  @Override
  public void endRow(int index) {
    if (idColumn < 0 && Header.isHeader(cells)) {
      idColumn = Header.of(cells).columns().indexOf(CsvColumn.ID);
    }
    pass(line, cells);
  }

  private void pass(long number, List<String> row) {
    boolean more;
    try {
      more = visitor.row(number, row);
    } catch (RuntimeException e) {
      // Such as a failure to send, which must not pass for damage to the file.
      throw new UncheckedExecutionException(e);
    }
    if (!more) {
      throw new Stop();
    }
  }

  private void take(int characters) {
    rowText += characters;
    if (rowText > MAX_ROW_TEXT) {
      throw new InvalidRequestException("the row runs past 64 KB: shorten it");
    }
  }

  private static void checkLength(long rows) {
    if (rows > Formats.MAX_ROWS) {
      throw new InvalidRequestException("the sheet has more than 1,048,576 rows: split it");
    }
  }

  /** POI's parser gets no styles, so that it gives each value as stored. This notes the rest. */
  private final class Parser extends XSSFSheetXMLHandler {
    private boolean inCell;

    Parser() {
      super(null, strings, SheetRows.this, false);
    }

    @Override
    public void startElement(String uri, String name, String qualified, Attributes attributes)
        throws SAXException {
      switch (name) {
        case "dimension" -> {
          String range = requireNonNullElse(attributes.getValue("ref"), "");
          String last = DIGITS.retainFrom(range.substring(range.indexOf(':') + 1));
          checkLength(requireNonNullElse(Longs.tryParse(last), 0L));
        }
        case "c" -> startCell(attributes);
        case "f" -> formula = true;
        default -> {}
      }
      super.startElement(uri, name, qualified, attributes);
    }

    private void startCell(Attributes attributes) throws SAXException {
      String reference = attributes.getValue("r");
      column = reference == null ? column + 1 : new CellAddress(reference).getColumn();
      if (column > SpreadsheetVersion.EXCEL2007.getLastColumnIndex()) {
        throw new SAXException("no sheet has such a column");
      }
      type = requireNonNullElse(attributes.getValue("t"), "n");
      style = Integer.parseInt(requireNonNullElse(attributes.getValue("s"), "0"));
      formula = false;
      stored = "";
      inCell = true;
    }

    @Override
    public void characters(char[] characters, int start, int length) throws SAXException {
      if (inCell) {
        take(length);
        super.characters(characters, start, length);
      }
    }

    @Override
    public void endElement(String uri, String name, String qualified) throws SAXException {
      super.endElement(uri, name, qualified);
      if (inCell && name.equals("c")) {
        inCell = false;
        endCell();
      } else if (name.equals("sheetData")) {
        throw new Stop();
      }
    }
  }
}
