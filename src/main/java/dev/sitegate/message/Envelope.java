package dev.sitegate.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.Stream;

/** The wrappers that event publishers put around a customer. */
enum Envelope {
  CLOUD_EVENT("specversion", "data"),
  BINARY_CLOUD_EVENT("specversion", "data_base64"),
  EVENT_GRID("eventType", "data"),
  MASS_TRANSIT("messageType", "message");

  private final String marker;
  private final String payload;

  Envelope(String marker, String payload) {
    this.marker = marker;
    this.payload = payload;
  }

  /** The JSON inside the message, if it is one of these. */
  static Optional<byte[]> contentOf(JsonNode message) {
    return Stream.of(values()).flatMap(envelope -> envelope.open(message).stream()).findFirst();
  }

  private Optional<byte[]> open(JsonNode message) {
    return RequestParser.property(message, marker)
        .flatMap(marked -> RequestParser.property(message, payload))
        .map(this::bytes);
  }

  private byte[] bytes(JsonNode content) {
    if (this != BINARY_CLOUD_EVENT) {
      // Publishers often serialize the customer themselves, and hand the event a string.
      return (content.isTextual() ? content.asText() : content.toString()).getBytes(UTF_8);
    }
    try {
      return Base64.getDecoder().decode(content.asText());
    } catch (IllegalArgumentException e) {
      throw new InvalidRequestException(payload + " is not Base64: send the customer as data");
    }
  }
}
