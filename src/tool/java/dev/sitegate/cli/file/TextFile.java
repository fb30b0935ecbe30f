package dev.sitegate.cli.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitegate.message.RequestParser;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Path;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyReader;

/** A file as UTF-8 text. It stops a customer that never ends before that fills the heap. */
final class TextFile extends ProxyReader {
  /** What stands in for bytes that are not UTF-8. Unlike an exception, it shows their line. */
  static final String UNDECODABLE = "\uFFFD";

  /** Room for the largest message, however it is escaped. */
  private static final int MAX_CUSTOMER = 16 * RequestParser.MAX_BYTES;

  static final class EndlessCustomerException extends IOException {}

  private long taken;

  private TextFile(Reader text) {
    super(text);
  }

  static TextFile open(Path path) throws IOException {
    return new TextFile(new InputStreamReader(BOMInputStream.builder().setPath(path).get(), UTF_8));
  }

  /** Call it before each customer, to renew the allowance. */
  void nextCustomer() {
    taken = 0;
  }

  @Override
  protected void afterRead(int count) throws EndlessCustomerException {
    taken += count;
    if (taken > MAX_CUSTOMER) {
      throw new EndlessCustomerException();
    }
  }
}
