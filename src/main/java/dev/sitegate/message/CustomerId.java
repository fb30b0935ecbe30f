package dev.sitegate.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A customer's ID: trimmed, and case-sensitive unless it is a GUID.
 *
 * <p>Construction throws {@link InvalidRequestException} for text that cannot be an ID.
 */
public record CustomerId(@JsonValue String value) {
  public static final String INSTANCE_PREFIX = "provision-customer-";

  private static final int MAX_LENGTH = 128;
  private static final int MAX_KEY_LENGTH = 200;
  private static final Pattern GUID =
      Pattern.compile("[{(]?\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}[})]?");
  private static final PercentEscaper ESCAPER = new PercentEscaper("-_.", false);

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public CustomerId {
    value = CharMatcher.whitespace().trimFrom(value);
    if (value.isEmpty()) {
      throw new InvalidRequestException("customerId is empty: give the customer's ID");
    }
    if (value.codePointCount(0, value.length()) > MAX_LENGTH) {
      throw new InvalidRequestException(
          "customerId is longer than " + MAX_LENGTH + " characters: use a shorter ID");
    }
    if (!UTF_8.newEncoder().canEncode(value)) {
      throw new InvalidRequestException("customerId holds half a character: send it as UTF-8");
    }
    if (GUID.matcher(value).matches()) {
      value = value.toLowerCase(Locale.ROOT);
    }
  }

  public String instanceId() {
    return INSTANCE_PREFIX + key();
  }

  /**
   * The ID in characters that Durable and Table Storage accept, so that {@code 2024/017} becomes
   * {@code 2024~2F017}. No two IDs share a key: {@code ~} is itself escaped, so {@code ~~} can only
   * mark the digest that stands in for the tail of a long one.
   */
  public String key() {
    String escaped = ESCAPER.escape(value).replace('%', '~');
    return escaped.length() <= MAX_KEY_LENGTH
        ? escaped
        : escaped.substring(0, MAX_LENGTH) + "~~" + digest();
  }

  /** SHA-256 in lower-case hex. It tells IDs apart where names are compared without case. */
  public String digest() {
    return Hashing.sha256().hashString(value, UTF_8).toString();
  }

  @Override
  public String toString() {
    return value;
  }
}
