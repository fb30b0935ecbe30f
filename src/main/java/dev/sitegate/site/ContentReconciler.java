package dev.sitegate.site;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.sitegate.Reasons;
import dev.sitegate.site.ContentChange.Mode;
import dev.sitegate.site.engine.ContentInventory.Entry;
import dev.sitegate.site.engine.Declared;
import dev.sitegate.site.engine.Difference;
import dev.sitegate.site.engine.Difference.Action;
import dev.sitegate.site.engine.Observed;
import dev.sitegate.site.engine.ResourceKey;
import dev.sitegate.site.engine.ThreeWay;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The one loop for content: it compares each resource as wanted, as last applied and as observed,
 * and chooses among its handler's calls. A build and a report of drift differ only in whether the
 * writes are made.
 */
final class ContentReconciler<T> {
  private static final String DELETED = "it was deleted by hand";

  private final ContentHandler<T> handler;
  private final ContentChange change;
  private final StepContext context;
  private final SortedMap<ResourceKey, Entry> entries;
  private final SortedMap<ResourceKey, Entry> outcome = new TreeMap<>();
  private final SortedMap<ResourceKey, Entry> intents = new TreeMap<>();
  private final List<Runnable> writes = new ArrayList<>();
  private final List<Difference> differences = new ArrayList<>();
  private @Nullable List<Observed> observed;
  private @Nullable Set<ResourceKey> toBeMade;

  ContentReconciler(ContentHandler<T> handler, ContentChange change, StepContext context) {
    this.handler = handler;
    this.change = change;
    this.context = context;
    entries = context.content().entries;
  }

  /** For drift. What is missing because its place is yet to be made would be made with it. */
  List<Difference> inspect() {
    toBeMade = context.once("to be made", TreeSet::new);
    return compare();
  }

  private List<Difference> compare() {
    SortedSet<ResourceKey> left = new TreeSet<>(change.due());
    boolean empty = context.site().untouched() && handler.startsEmpty(context);
    for (T thing : handler.things()) {
      Declared wanted = handler.declare(thing);
      if (left.remove(wanted.key())) {
        unlessPlaceIsGone(wanted, () -> compare(thing, wanted, empty));
      }
    }
    change.dropped().forEach(key -> Missing.unless(() -> compareDropped(key)));
    return differences;
  }

  /**
   * The intent is saved first, so an attempt that Durable delivers again knows that it must look.
   */
  List<Difference> apply() {
    compare();
    entries.putAll(outcome);
    entries.putAll(intents);
    if (!intents.isEmpty()) {
      context.inventory().save();
    }
    writes.forEach(Runnable::run);
    context.finishWrites();
    entries.putAll(outcome);
    return differences;
  }

  private void compare(T thing, Declared wanted, boolean empty) {
    ResourceKey key = wanted.key();
    Optional<Entry> applied = Optional.ofNullable(entries.get(key));
    if (context.site().untouched()
        && applied.isEmpty()
        && handler.comesWithItsPlace(thing, context)) {
      outcome.put(key, entry("", wanted, false));
      return;
    }
    Optional<Observed> found =
        empty && applied.isEmpty()
            ? Optional.empty()
            : handler.find(thing, applied, observed(), context);
    if (found.isPresent()) {
      update(thing, wanted, applied, found.get());
    } else if (change.mode() == Mode.KEEP
        && change.had().contains(key)
        && applied.filter(Entry::pending).isEmpty()) {
      differences.add(Difference.of(Action.CONFLICT, key, DELETED));
    } else {
      noteCreation(key);
      intents.put(key, entry("", wanted, true));
      writes.add(() -> unlessPlaceIsGone(wanted, () -> create(thing, wanted)));
    }
  }

  private void noteCreation(ResourceKey key) {
    differences.add(Difference.of(Action.CREATE, key, null));
    if (toBeMade != null) {
      toBeMade.add(key);
    }
  }

  private void create(T thing, Declared wanted) {
    Optional<String> id = handler.create(thing, context);
    String name = wanted.key().name();
    outcome.put(
        wanted.key(),
        id.map(it -> entry(it, wanted, false))
            .orElseGet(() -> new Entry("", name, new TreeMap<>(), false, false)));
  }

  private void update(T thing, Declared wanted, Optional<Entry> applied, Observed found) {
    ResourceKey key = wanted.key();
    SortedMap<String, String> last =
        applied.map(it -> it.lastAppliedTo(found)).orElseGet(TreeMap::new);
    ThreeWay it =
        ThreeWay.of(
            wanted,
            last,
            found,
            property -> handler.unchosen(property, found, context),
            change.mode() == Mode.OVERWRITE);
    if (!it.unchangeable().isEmpty()) {
      differences.add(
          Difference.of(
              Action.NOT_APPLIED,
              key,
              described(it.unchangeable(), found) + ", which cannot be changed"));
    }
    if (!it.conflicts().isEmpty()) {
      differences.add(
          Difference.of(
              Action.CONFLICT,
              key,
              described(it.conflicts(), found) + ", which SiteGate did not set, and stays"));
    }
    // A value counts as applied once the site is seen to have it, or has been given it.
    SortedMap<String, String> values =
        new TreeMap<>(Maps.filterKeys(last, wanted.values()::containsKey));
    wanted
        .values()
        .forEach(
            (property, value) -> {
              if (value.equals(
                  found.values().getOrDefault(property, last.getOrDefault(property, value)))) {
                values.put(property, value);
              }
            });
    boolean ours =
        applied
            .filter(
                entry ->
                    entry.ours()
                        && (entry.id().isEmpty() || entry.id().equalsIgnoreCase(found.id())))
            .isPresent();
    outcome.put(key, new Entry(found.id(), found.name(), values, ours, false));
    if (it.changes().isEmpty() || isBlocked(key, thing, found)) {
      return;
    }
    boolean renames = it.changes().containsKey(Declared.NAME);
    differences.add(
        renames
            ? Difference.of(Action.RENAME, key, "from " + found.name())
            : Difference.update(key, it.changes().keySet()));
    SortedMap<String, String> begun = new TreeMap<>(values);
    it.changes().keySet().stream()
        .filter(handler::isWrittenInParts)
        .forEach(property -> begun.put(property, ThreeWay.HALF_WRITTEN));
    intents.put(key, new Entry(found.id(), found.name(), begun, ours, false, it.changes()));
    writes.add(
        () -> {
          try {
            handler.update(thing, found, it.changes(), context);
            SortedMap<String, String> written = new TreeMap<>(values);
            written.putAll(it.changes());
            outcome.put(
                key,
                new Entry(
                    handler.idAfterUpdate(thing, found, context),
                    renames ? key.name() : found.name(),
                    written,
                    ours,
                    false));
          } catch (TenantException e) {
            if (change.mode() != Mode.KEEP || !Missing.is(e) || isLate(wanted)) {
              throw e;
            }
            differences.add(
                Difference.of(Action.CONFLICT, key, "what it needs was deleted by hand"));
          } catch (GraphError e) {
            if (!renames || !e.alreadyExists()) {
              throw e;
            }
            differences.add(
                Difference.of(
                    Action.CONFLICT,
                    key,
                    "something else has that name, so %s keeps its own".formatted(found.name())));
          }
        });
  }

  private void compareDropped(ResourceKey key) {
    Entry applied = entries.get(key);
    if (applied == null || !applied.ours()) {
      differences.add(Difference.kept(key));
      return;
    }
    Optional<Observed> found = handler.findDropped(applied, observed(), context);
    if (found.isPresent()) {
      if (!Maps.difference(applied.lastAppliedTo(found.get()), found.get().values())
          .entriesDiffering()
          .keySet()
          .stream()
          .allMatch(handler::isNoEdit)) {
        differences.add(
            Difference.of(
                Action.CONFLICT,
                key,
                "it is no longer in the template, but was edited, and stays"));
        return;
      }
      differences.add(Difference.of(Action.REMOVE, key, null));
    }
    writes.add(
        () -> {
          if (found.isEmpty() || !isBlocked(key, null, found.get())) {
            found.ifPresent(it -> handler.remove(it, context));
            entries.remove(key);
          }
        });
  }

  private boolean isBlocked(ResourceKey key, @Nullable T thing, Observed found) {
    Optional<String> obstacle = handler.obstacle(thing, found, context);
    obstacle.ifPresent(why -> differences.add(Difference.of(Action.NOT_APPLIED, key, why)));
    return obstacle.isPresent();
  }

  /**
   * A first build waits for a place that it cannot find. In a site in use, a person may have
   * deleted it.
   */
  private void unlessPlaceIsGone(Declared wanted, Runnable work) {
    try {
      work.run();
    } catch (GraphError | TenantException e) {
      if (change.mode() != Mode.KEEP || !Missing.is(e) || isLate(wanted)) {
        throw e;
      }
      if (toBeMade != null && wanted.needs().stream().anyMatch(toBeMade::contains)) {
        noteCreation(wanted.key());
        return;
      }
      boolean isNew = !change.had().contains(wanted.key());
      entries.computeIfPresent(
          wanted.key(), (key, entry) -> isNew || entry.pending() ? null : entry);
      differences.add(
          Difference.of(
              Action.CONFLICT,
              wanted.key(),
              isNew ? "what it belongs in was deleted by hand" : DELETED));
    }
  }

  /** Whether it needs what this plan has made, and no older list that is gone. */
  private boolean isLate(Declared wanted) {
    return wanted.needs().stream()
            .anyMatch(it -> change.born().contains(it) && entries.containsKey(it))
        && wanted.needs().stream()
            .filter(it -> it.kind() == ResourceKey.Kind.LIST && !change.born().contains(it))
            .flatMap(it -> context.content().find(it).stream())
            .allMatch(
                list ->
                    list.id().isEmpty()
                        || SiteLists.all(context).stream()
                            .anyMatch(it -> it.id().equals(list.id())));
  }

  /**
   * A person may have deleted the place and made another of its name, so a miss by ID is tried by
   * name.
   */
  private List<Observed> observed() {
    if (observed == null) {
      observed = context.byIdOrName(() -> handler.read(context));
    }
    return observed;
  }

  /** Such as {@code its name is "Chores"}. */
  private static String described(Set<String> properties, Observed found) {
    return properties.stream()
        .map(
            it ->
                "its %s is \"%s\""
                    .formatted(
                        it,
                        Reasons.shorten(
                            found.values().getOrDefault(it, "").replace("\n", ", "), 60)))
        .collect(joining(" and "));
  }

  private static Entry entry(String id, Declared wanted, boolean pending) {
    return new Entry(id, wanted.key().name(), new TreeMap<>(wanted.values()), true, pending);
  }
}
