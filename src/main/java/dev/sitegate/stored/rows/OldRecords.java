package dev.sitegate.stored.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.sitegate.Json;
import dev.sitegate.customer.Answer;
import dev.sitegate.customer.Applied;
import dev.sitegate.customer.AppliedContent;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Edit;
import dev.sitegate.customer.HistoryEntry;
import dev.sitegate.customer.Result;
import dev.sitegate.customer.Rollout;
import dev.sitegate.customer.SiteSpec;
import dev.sitegate.message.Change;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import dev.sitegate.message.Work;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes today's record from one of format 2. That kept what was wanted, with a stamp for each
 * aspect, where today's keeps the messages. So each stamp that is newer than the applied one
 * becomes an edit.
 */
public final class OldRecords {
  private record OldRecord(
      CustomerRecord.State state,
      Instant updatedAt,
      Wishes wanted,
      @Nullable Asked latest,
      List<MessageStamp> askers,
      @Nullable Building building,
      @Nullable OldApplied applied,
      CustomerRecord.Findings site,
      List<HistoryEntry> story) {}

  private record Wishes(
      CustomerRequest request, boolean closed, Map<String, MessageStamp> stamps) {}

  private record Asked(CustomerRequest request, MessageStamp sent) {}

  private record Building(
      String token, Instant since, OldApplied target, List<MessageStamp> askers) {}

  private record OldApplied(
      Wishes wishes,
      List<String> owners,
      List<String> members,
      @Nullable List<String> things,
      @Nullable String template) {
    Applied converted() {
      return Applied.assumed(
          specOf(wishes),
          owners,
          members,
          things == null ? null : AppliedContent.ofOld(things),
          template);
    }
  }

  private static final MessageStamp LONG_AGO = new MessageStamp(Instant.EPOCH, 0);

  private OldRecords() {}

  public static CustomerRecord read(JsonNode json) {
    OldRecord old = Json.MAPPER.convertValue(json, OldRecord.class);
    Applied applied = old.applied == null ? null : old.applied.converted();
    Building building = old.state == CustomerRecord.State.BUILDING ? old.building : null;
    // The build on record may be an earlier one, if this one has yet to be planned.
    building =
        building != null && building.askers.stream().anyMatch(sent -> has(old.askers, sent))
            ? building
            : null;
    List<Edit> edits = editsOf(old);
    boolean cancelled = old.state == CustomerRecord.State.CANCELLED;
    List<Answer> answers =
        old.latest == null || has(old.askers, old.latest.sent)
            ? List.of()
            : List.of(
                new Answer(
                    old.latest.sent,
                    old.latest.request.digest(),
                    Work.of(
                        old.latest.request, applied != null && !old.latest.request.isOrdinary()),
                    old.state == CustomerRecord.State.FAILED
                        ? Result.Kind.FAILED
                        : cancelled ? Result.Kind.CANCELLED : Result.Kind.COMPLETED,
                    old.updatedAt,
                    null,
                    "",
                    List.of(),
                    true));
    Wishes planned = building == null ? null : building.target.wishes;
    List<MessageStamp> carried =
        edits.stream()
            .map(Edit::sent)
            .filter(
                sent ->
                    planned != null
                        && (has(requireNonNull(old.building).askers, sent)
                            || has(planned.stamps.values(), sent)))
            .toList();
    Optional<Instant> completed =
        old.story.stream()
            .filter(it -> it.kind() == HistoryEntry.Kind.COMPLETED)
            .map(HistoryEntry::atUtc)
            .findFirst();
    return new CustomerRecord(
        old.wanted.request.customerId(),
        0,
        old.story.stream().map(HistoryEntry::atUtc).min(Instant::compareTo).orElse(old.updatedAt),
        old.updatedAt,
        true,
        applied,
        applied == null || applied.template() == null ? null : completed.orElse(Instant.EPOCH),
        cancelled ? List.of() : edits,
        cancelled ? edits : List.of(),
        answers,
        building == null
            ? null
            : new CustomerRecord.Build(
                building.token, building.since, building.target.converted(), carried, false),
        cancelled ? old.updatedAt : null,
        old.site,
        old.story);
  }

  private static List<Edit> editsOf(OldRecord old) {
    Map<String, MessageStamp> applied = old.applied == null ? Map.of() : old.applied.wishes.stamps;
    SortedMap<MessageStamp, Set<String>> byStamp = new TreeMap<>(MessageStamp.IN_ORDER);
    // These first, since only they have the publisher's CorrelationId.
    old.askers.forEach(sent -> byStamp.put(sent, new HashSet<>()));
    if (old.latest != null
        && (old.state == CustomerRecord.State.FAILED
            || old.state == CustomerRecord.State.CANCELLED)) {
      byStamp.putIfAbsent(old.latest.sent, new HashSet<>());
    }
    old.wanted.stamps.forEach(
        (aspect, sent) -> {
          if (sent.isAfter(applied.getOrDefault(aspect, LONG_AGO))) {
            byStamp.computeIfAbsent(sent, first -> new HashSet<>()).add(aspect);
          }
        });
    List<Edit> edits = new ArrayList<>();
    byStamp.forEach(
        (sent, aspects) -> {
          boolean isLatest =
              old.latest != null
                  && old.latest.sent.isSameAs(sent)
                  && !(old.latest.request.isOrdinary() && old.applied != null);
          CustomerRequest request =
              isLatest
                  ? requireNonNull(old.latest).request
                  : messageOf(old.wanted, aspects, old.applied == null);
          boolean tried =
              old.building != null && has(old.building.target.wishes.stamps.values(), sent);
          edits.add(
              new Edit(
                  request,
                  sent,
                  sent.at(),
                  has(old.askers, sent),
                  tried || old.state == CustomerRecord.State.FAILED));
        });
    return edits;
  }

  /** A message that gives these aspects the values that are wanted. */
  private static CustomerRequest messageOf(Wishes wanted, Set<String> aspects, boolean noSite) {
    CustomerRequest all = wanted.request;
    if (aspects.contains("ADOPTION")
        && noSite
        && !aspects.contains("UPDATE")
        && !aspects.contains("REAPPLY")) {
      return all;
    }
    Set<Change.Part> leftOut =
        Stream.of(Change.Part.values())
            .filter(part -> !aspects.contains(part.name()))
            .collect(toSet());
    Change.Kind kind = Change.Kind.UPDATE;
    if (aspects.contains("CLOSED")) {
      kind = wanted.closed ? Change.Kind.OFFBOARD : Change.Kind.REOPEN;
    } else if (aspects.contains("REAPPLY") && !aspects.contains("UPDATE")) {
      return all.with(
              new Change(
                  Change.Kind.BUILD,
                  Sets.intersection(leftOut, Set.of(Change.Part.TEMPLATE)),
                  all.asked().adoptSiteUrl(),
                  null))
          .reapplied();
    } else if (aspects.equals(Set.of("ROLLOUT"))) {
      return CustomerRequest.bare(all.customerId(), Change.Kind.ROLLOUT, Rollout.ID_PREFIX);
    }
    return all.with(new Change(kind, leftOut, all.asked().adoptSiteUrl(), null));
  }

  /**
   * People whom no stamp accounts for were added by reapplies, so their list is not known to be
   * whole.
   */
  private static SiteSpec specOf(Wishes wishes) {
    CustomerRequest all = wishes.request;
    Function<String, MessageStamp> stamp = aspect -> wishes.stamps.getOrDefault(aspect, LONG_AGO);
    Predicate<String> whole =
        aspect ->
            wishes.stamps.containsKey(aspect)
                && !stamp.apply(aspect).equals(stamp.apply("REAPPLY"));
    boolean knowsTemplate =
        wishes.stamps.containsKey("TEMPLATE")
            || !all.template().equals(CustomerRequest.DEFAULT_TEMPLATE);
    CustomerRequest fieldsAndPeople =
        all.with(new Change(Change.Kind.BUILD, Set.of(Change.Part.TEMPLATE), null, null))
            .reapplied();
    SortedMap<String, SiteSpec.Value> values =
        SiteSpec.none(all.customerId()).with(fieldsAndPeople, stamp.apply("FIELDS")).values();
    values.put("reapply", new SiteSpec.Value(List.of(), stamp.apply("REAPPLY")));
    values.put(Change.Kind.UPDATE.key(), new SiteSpec.Value(List.of(), stamp.apply("UPDATE")));
    values.put(Change.Kind.ROLLOUT.key(), new SiteSpec.Value(List.of(), stamp.apply("ROLLOUT")));
    values.put(SiteSpec.NAME, new SiteSpec.Value(List.of(all.name()), stamp.apply("NAME")));
    values.put(
        SiteSpec.CLOSED,
        new SiteSpec.Value(wishes.closed ? List.of("true") : List.of(), stamp.apply("CLOSED")));
    values.put(
        SiteSpec.ADOPT,
        new SiteSpec.Value(
            Stream.ofNullable(all.asked().adoptSiteUrl()).toList(), stamp.apply("ADOPTION")));
    if (knowsTemplate) {
      values.put(
          SiteSpec.TEMPLATE, new SiteSpec.Value(List.of(all.template()), stamp.apply("TEMPLATE")));
    }
    Map.of(SiteSpec.OWNERS, all.owners(), SiteSpec.MEMBERS, all.members())
        .forEach(
            (role, people) -> {
              String aspect = role.toUpperCase(Locale.ROOT);
              if (whole.test(aspect)) {
                values.keySet().removeIf(key -> key.startsWith(role + ":"));
                values.put(role, new SiteSpec.Value(people, stamp.apply(aspect)));
              }
            });
    return new SiteSpec(all.customerId(), values);
  }

  private static boolean has(Collection<MessageStamp> stamps, MessageStamp sent) {
    return stamps.stream().anyMatch(sent::isSameAs);
  }
}
