package dev.sitegate.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.sitegate.cli.bus.Shelf;
import dev.sitegate.cli.bus.Shelved;
import dev.sitegate.message.CustomerId;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rejected or dead-lettered message, as {@code sitegate rejected} prints it. */
record Rejection(
    String handle,
    Shelf kind,
    @Nullable CustomerId customerId,
    @Nullable String messageId,
    Instant enqueuedUtc,
    String reason,
    String body) {

  private static final int BODY_SHOWN = 200;

  static Rejection of(Shelved shelved) {
    return new Rejection(
        shelved.handle(),
        shelved.shelf(),
        shelved.customerId(),
        shelved.message().getMessageId(),
        shelved.message().getEnqueuedTime().toInstant(),
        shelved.reason(),
        new String(shelved.body(), UTF_8));
  }

  Stream<String> lines() {
    return Stream.of(
        "%-5s %s  %s  %s"
            .formatted(
                handle,
                requireNonNullElse(customerId, "(no ID)"),
                kind,
                enqueuedUtc.truncatedTo(ChronoUnit.SECONDS)),
        "      " + reason,
        "      " + Ascii.truncate(body, BODY_SHOWN, "..."));
  }
}
