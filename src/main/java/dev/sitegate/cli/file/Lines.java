package dev.sitegate.cli.file;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.Reader;

/** The lines of a text. Unlike {@code readLine}, it keeps no more of a line than a limit. */
final class Lines {
  // Files that were joined end to end have a byte-order mark at each joint.
  private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));

  private final Reader text;
  private final int limit;
  private final StringBuilder line = new StringBuilder();
  private boolean afterCarriageReturn;

  Lines(Reader text, int limit) {
    this.text = text;
    this.limit = limit;
  }

  /** Moves to the next line, and returns false when there is none. */
  boolean advance() throws IOException {
    line.setLength(0);
    int next = text.read();
    if (afterCarriageReturn && next == '\n') {
      next = text.read();
    }
    for (; next != -1 && next != '\n' && next != '\r'; next = text.read()) {
      if (!isTooLong()) {
        line.append((char) next);
      }
    }
    afterCarriageReturn = next == '\r';
    return next != -1 || !line.isEmpty();
  }

  boolean isTooLong() {
    return line.length() > limit;
  }

  String current() {
    return PADDING.trimFrom(line);
  }
}
