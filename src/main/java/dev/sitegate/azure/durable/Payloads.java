package dev.sitegate.azure.durable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;

/**
 * Hands Durable ready-made JSON, so that what histories hold is SiteGate's own format and not that
 * of the SDK's mapper.
 */
final class Payloads {
  private Payloads() {}

  static JsonNode of(Object value) {
    return Json.MAPPER.valueToTree(value);
  }

  /** An activity returns JSON text, which reaches the orchestrator either bare or quoted. */
  static <T> T read(JsonNode payload, Class<T> type) {
    return Json.read(payload.isTextual() ? payload.asText() : payload.toString(), type);
  }
}
