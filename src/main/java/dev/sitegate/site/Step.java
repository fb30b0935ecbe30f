package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.IntMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One piece of a build, with all that it needs: its data, name, cost, permissions and how it runs.
 * A new kind is one file, and a line in {@link StepNames}.
 *
 * <p>Steps live in orchestration histories, so those names and the records' component names must
 * not change.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@StepNames
public interface Step {
  /** A short label for events and status. A content step's is in the keys of its {@link Things}. */
  String name();

  /**
   * What its first attempt takes on a site that this run created, when nothing goes wrong and every
   * listing fits one page.
   */
  Cost cost();

  /**
   * What any other attempt takes, which looks before it writes, if all that it makes is missing.
   */
  default Cost carefulCost() {
    return cost();
  }

  /** The one of the two that applies to an attempt that is given this site. */
  default Cost costOn(Site site) {
    return site.untouched() ? cost() : carefulCost();
  }

  /** What the app's identity must have been granted. */
  List<Permission> permissions();

  /** Makes one attempt, and throws what keeps it from the end. It may run twice with one input. */
  void run(StepContext context);

  /** Whether the tenant may be so long in getting ready for it that others should have the slot. */
  default boolean waitsWithoutSlot() {
    return false;
  }

  /** For the trial: counts how often each thing that it makes is in the site. It only reads. */
  default void count(StepContext context, Census census) {}

  /**
   * Finds the customer's private group, or creates it.
   *
   * @param nicknames in order of preference; the first that is free gives the site its URL
   * @param owners the first of them that is a user owns the new group
   * @param language the LCID of the new site, or null for the tenant's own
   */
  record CreateGroup(
      String uniqueName,
      String displayName,
      String description,
      List<String> nicknames,
      List<String> owners,
      @Nullable Integer language)
      implements Step {

    @Override
    public String name() {
      return "group";
    }

    @Override
    public Cost cost() {
      return Cost.DIRECTORY_READ.times(2).plus(Cost.DIRECTORY_WRITE);
    }

    @Override
    public List<Permission> permissions() {
      return List.of(Permission.GROUPS, Permission.USERS);
    }

    @Override
    public void run(StepContext context) {
      context.take(context.tenant().directory().createGroup(this));
    }
  }

  /** Asks whether the tenant has made the group's site yet. Its cost is that of one poll. */
  record AwaitSite() implements Step {
    @Override
    public String name() {
      return "site";
    }

    @Override
    public Cost cost() {
      return Cost.READ;
    }

    @Override
    public List<Permission> permissions() {
      return List.of(Permission.CONTENT);
    }

    @Override
    public void run(StepContext context) {
      context.take(context.tenant().directory().findSite(context.site()));
    }
  }

  /**
   * Gives a role in the group to those who lack it.
   *
   * @param withFounder whether they include the owner with whom the group is created
   */
  record AddPeople(Role role, List<String> addresses, boolean withFounder) implements Step {
    /** A filter may compare fifteen values, and each address is compared twice. */
    public static final int ADDRESSES_PER_QUERY = 7;

    @Override
    public String name() {
      return role.plural();
    }

    @Override
    public Cost cost() {
      int queries = IntMath.divide(addresses.size(), ADDRESSES_PER_QUERY, RoundingMode.UP);
      return (role == Role.OWNER ? Cost.DIRECTORY_READ : Cost.MEMBER_LISTING)
          .plus(Cost.DIRECTORY_READ.times(queries))
          .plus(Cost.DIRECTORY_WRITE.times(addresses.size() - (withFounder ? 1 : 0)));
    }

    @Override
    public List<Permission> permissions() {
      return List.of(Permission.GROUPS, Permission.USERS);
    }

    @Override
    public void run(StepContext context) {
      context.take(context.tenant().directory().addPeople(this, context.site()));
    }

    @Override
    public void count(StepContext context, Census census) {
      List<JsonNode> present = context.graph().all(context.groupPath() + "/" + role.plural());
      Map<String, String> ids = context.tenant().directory().userIds(addresses);
      for (String address : addresses) {
        census.put(
            address + " among the " + role.plural(),
            present.stream()
                .filter(user -> user.path("id").asText().equals(ids.get(address)))
                .count());
      }
    }
  }

  /** Leaves the marker that tells a finished site from a half-built one. It comes last. */
  record MarkFinished(String customerId, @Nullable MarkerFacts facts) implements Step {
    public MarkFinished(String customerId) {
      this(customerId, null);
    }

    @Override
    public String name() {
      return "finish";
    }

    @Override
    public Cost cost() {
      return Cost.DIRECTORY_READ.plus(Cost.DIRECTORY_WRITE);
    }

    @Override
    public List<Permission> permissions() {
      return List.of(Permission.GROUPS);
    }

    @Override
    public void run(StepContext context) {
      Marker.finish(this, context);
    }
  }
}
