package dev.sitegate.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.base.Ascii;
import dev.sitegate.customer.RequestParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;

/** Turns each JSON value in a text, or each element where it is an array, into a compact body. */
final class JsonValues {
  /** The most text held at once: room for the largest message, however it is escaped. */
  static final int MAX_TEXT = 16 * RequestParser.MAX_BYTES;

  static final String TOO_LARGE =
      "the customer is larger than 64 KB or nested too deeply: send fewer or shorter fields";
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .streamReadConstraints(StreamReadConstraints.builder().maxStringLength(MAX_TEXT).build())
          .build();

  private JsonValues() {}

  /** Stops at the first syntax error. The text begins on {@code firstLine} of its file. */
  static void read(Reader text, long firstLine, Consumer<Entry> entries) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      try {
        while (parser.nextToken() != null) {
          if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
              readValue(parser, firstLine, entries);
            }
          } else {
            readValue(parser, firstLine, entries);
          }
        }
      } catch (JsonProcessingException e) {
        entries.accept(
            new Entry.Unreadable(firstLine - 1 + parser.currentLocation().getLineNr(), reason(e)));
      }
    }
  }

  private static void readValue(JsonParser parser, long firstLine, Consumer<Entry> entries)
      throws IOException {
    long line = firstLine - 1 + parser.currentTokenLocation().getLineNr();
    byte[] body = copy(parser);
    if (body.length > RequestParser.MAX_BYTES) {
      entries.accept(new Entry.Unreadable(line, TOO_LARGE));
    } else if (new String(body, UTF_8).contains(TextFile.UNDECODABLE)) {
      entries.accept(
          new Entry.Unreadable(
              line, "a character is damaged or not in UTF-8: save the file as UTF-8"));
    } else {
      entries.accept(new Entry.Body(line, body));
    }
  }

  /** Reads the whole value, but stops copying once it is too large to send. */
  private static byte[] copy(JsonParser parser) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (JsonGenerator generator = JSON.createGenerator(body)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (body.size() <= RequestParser.MAX_BYTES) {
          copyToken(parser, generator);
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return body.toByteArray();
  }

  private static void copyToken(JsonParser parser, JsonGenerator generator) throws IOException {
    if (parser.currentToken().isNumeric()) {
      // As text, so that a number keeps its digits.
      generator.writeNumber(parser.getText());
    } else {
      generator.copyCurrentEvent(parser);
    }
  }

  private static String reason(JsonProcessingException e) {
    if (e instanceof StreamConstraintsException) {
      return TOO_LARGE;
    }
    if (e instanceof JsonEOFException) {
      return "the JSON ends too soon: close every quote, brace and bracket";
    }
    // Jackson's asides speak of its own settings, which the user cannot change.
    String cause =
        e.getOriginalMessage().replaceFirst(" \\((for |not recognized).*|: enable .*", "");
    return "not valid JSON: " + Ascii.truncate(cause, 160, "...");
  }
}
