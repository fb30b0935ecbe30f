package dev.sitegate.sandbox.tenant;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Every request, in the order of arrival. */
final class RequestLog {
  private final List<Entry> entries = new ArrayList<>();

  /**
   * A request and the status of its reply.
   *
   * @param groupId the group that a build sent it about, if that existed by the time it was
   *     answered
   */
  private record Entry(
      TenantRequest request, int status, Charge charge, @Nullable String groupId) {}

  void add(TenantRequest request, int status, Charge charge, @Nullable String groupId) {
    entries.add(new Entry(request, status, charge, groupId));
  }

  List<TenantRequest> requests() {
    return entries.stream().map(Entry::request).toList();
  }

  int spent(ToIntFunction<Charge> budget) {
    return entries.stream().map(Entry::charge).mapToInt(budget).sum();
  }

  /** What was spent on asking for a group's site without getting it. */
  int pollUnits() {
    return entries.stream()
        .filter(entry -> entry.request().path().endsWith("/sites/root") && entry.status() != 200)
        .mapToInt(entry -> entry.charge().sharePointUnits())
        .sum();
  }

  int throttled() {
    return (int) entries.stream().filter(e -> e.status() == 429 || e.status() == 503).count();
  }

  /**
   * The most builds at once. Each begins by asking for its group by unique name, and lasts until
   * the last request about that group before the next does. Read backwards, the end comes first.
   */
  int peakBuildsAtWork() {
    List<Entry> ofBuilds = entries.stream().filter(entry -> entry.groupId() != null).toList();
    Multiset<String> earlier = HashMultiset.create(ofBuilds.stream().map(Entry::groupId).toList());
    Set<String> atWork = new HashSet<>();
    int peak = 0;
    for (Entry entry : Lists.reverse(ofBuilds)) {
      atWork.add(entry.groupId());
      peak = Math.max(peak, atWork.size());
      earlier.remove(entry.groupId());
      if (entry.request().isByUniqueName() || !earlier.contains(entry.groupId())) {
        atWork.remove(entry.groupId());
      }
    }
    return peak;
  }
}
