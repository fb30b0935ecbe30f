package dev.sitegate.customer;

import com.fasterxml.jackson.databind.EnumNamingStrategies.CamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import com.google.common.collect.Iterables;
import dev.sitegate.message.Excerpt;
import dev.sitegate.message.Work;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened to a customer.
 *
 * @param work what a message asked for
 * @param note why a build failed, or a rollout passed the site by
 */
public record HistoryEntry(Instant atUtc, Kind kind, @Nullable Work work, @Nullable String note) {
  private static final int MAX_MOMENTS = 30;

  /** The first message, and the start and end of its build. */
  private static final int BEGINNING = 3;

  private static final int MAX_NOTE = 200;

  @EnumNaming(CamelCaseStrategy.class)
  public enum Kind {
    ASKED,
    STARTED,
    /** The build gave up its slot, and goes on later. */
    YIELDED,
    COMPLETED,
    FAILED,
    CANCELLED
  }

  public static HistoryEntry asked(Work work, Instant at) {
    return new HistoryEntry(at, Kind.ASKED, work, null);
  }

  public static HistoryEntry of(Kind kind, Instant at, @Nullable String note) {
    return new HistoryEntry(at, kind, null, note == null ? null : Excerpt.of(note, MAX_NOTE));
  }

  /**
   * A retry repeats its message, and a build's end may be told twice: neither is told again. A long
   * story keeps its beginning and loses its middle.
   */
  List<HistoryEntry> after(List<HistoryEntry> story) {
    HistoryEntry last = Iterables.getLast(story, null);
    if (story.contains(this) || (kind != Kind.ASKED && last != null && last.kind == kind)) {
      return story;
    }
    List<HistoryEntry> longer = new ArrayList<>(story);
    longer.add(this);
    if (longer.size() > MAX_MOMENTS) {
      longer.remove(BEGINNING);
    }
    return longer;
  }
}
