package dev.sitegate.admission.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.admission.Outcome;
import dev.sitegate.admission.Run;
import dev.sitegate.audit.AuditEntry;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Edit;
import dev.sitegate.register.Moment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to one customer.
 *
 * @param moments oldest first
 * @param actions what operators did to it, newest first
 * @param request all that its messages have asked for, spelt as one message
 */
public record CustomerStory(
    List<Moment> moments, List<AuditEntry> actions, @Nullable JsonNode request) {
  static CustomerStory of(CustomerRecord record, List<AuditEntry> actions) {
    List<Edit> edits = record.edits().isEmpty() ? record.withdrawn() : record.edits();
    return new CustomerStory(
        record.story().stream().sorted(Comparator.comparing(Moment::atUtc)).toList(),
        actions,
        asMessage(
            record
                .lastAsked()
                .request()
                .with(
                    edits.isEmpty()
                        ? null
                        : edits.get(edits.size() - 1).request().buildPriority())));
  }

  /** With no record, the story is that of the latest build. */
  static CustomerStory of(Optional<Run> lastRun, List<AuditEntry> actions) {
    if (lastRun.isEmpty()) {
      return new CustomerStory(List.of(), actions, null);
    }
    Run run = lastRun.get();
    CustomerRequest request = run.ticket().request();
    List<Moment> moments = new ArrayList<>();
    moments.add(Moment.asked(run.ticket().caption().work(), run.ticket().firstSeen()));
    moments.add(Moment.of(Moment.Kind.STARTED, run.createdAt(), null));
    Outcome outcome = run.progress().outcome();
    if (outcome != null) {
      moments.add(
          Moment.of(Moment.Kind.valueOf(outcome.name()), run.updatedAt(), run.progress().reason()));
    }
    return new CustomerStory(moments, actions, asMessage(request));
  }

  private static JsonNode asMessage(CustomerRequest request) {
    return Json.read(new String(request.toBody(), UTF_8), JsonNode.class);
  }
}
