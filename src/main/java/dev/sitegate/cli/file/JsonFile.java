package dev.sitegate.cli.file;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Reads JSON Lines, an array, or objects spread over lines.
 *
 * <p>JSON Lines goes on after a syntax error, since the next line is a fresh start. The others stop
 * there, since nothing tells where the next customer begins.
 */
public final class JsonFile {
  private JsonFile() {}

  public static void read(Path path, Consumer<Entry> entries) throws IOException {
    boolean document = isDocument(path);
    try (Reader text = TextFile.open(path)) {
      if (document) {
        JsonValues.read(text, 1, entries);
      } else {
        readLines(text, entries);
      }
    }
  }

  /** Whether the file opens with an array, or with an object whose names run past one line. */
  private static boolean isDocument(Path path) throws IOException {
    try (JsonParser parser = JsonValues.JSON.createParser(TextFile.open(path))) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return parser.hasToken(JsonToken.START_ARRAY);
      }
      int firstLine = parser.currentTokenLocation().getLineNr();
      while (parser.nextToken() == JsonToken.FIELD_NAME
          && parser.currentTokenLocation().getLineNr() == firstLine) {
        parser.nextToken();
        parser.skipChildren();
      }
      return parser.currentTokenLocation().getLineNr() > firstLine;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private static void readLines(Reader text, Consumer<Entry> entries) throws IOException {
    Lines lines = new Lines(text, JsonValues.MAX_TEXT);
    for (long number = 1; lines.advance(); number++) {
      if (lines.isTooLong()) {
        entries.accept(new Entry.Unreadable(number, JsonValues.TOO_LARGE));
      } else {
        JsonValues.read(new StringReader(lines.current()), number, entries);
      }
    }
  }
}
