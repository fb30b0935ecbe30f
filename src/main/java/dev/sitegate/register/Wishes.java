package dev.sitegate.register;

import dev.sitegate.customer.Change;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.customer.Sent;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a customer's messages have asked for, folded into one. For each aspect the message sent
 * last wins, so folding them in any order, or one of them twice, gives the same.
 *
 * @param request with nothing left out. Its name is empty if no message has given one
 * @param stamps when each aspect was last asked for
 */
public record Wishes(CustomerRequest request, boolean closed, Map<Aspect, Sent> stamps) {
  /** The first six are values. The rest are work that a message asks for. */
  public enum Aspect {
    NAME,
    OWNERS,
    MEMBERS,
    TEMPLATE,
    FIELDS,
    ADOPTION,
    CLOSED,
    UPDATE,
    REAPPLY,
    ROLLOUT
  }

  public static Wishes none(CustomerId id) {
    return new Wishes(CustomerRequest.of(id.value(), ""), false, Map.of());
  }

  /** These, and what one more message asks for. */
  public Wishes with(CustomerRequest message, Sent sent, boolean hasSite) {
    Set<Aspect> newer = EnumSet.noneOf(Aspect.class);
    aspectsOf(message, hasSite).stream()
        .filter(aspect -> !isAsNew(aspect, sent))
        .forEach(newer::add);

    Map<Aspect, Sent> stamped = new TreeMap<>(stamps);
    newer.forEach(aspect -> stamped.put(aspect, new Sent(sent.at(), sent.sequence())));
    // A reapply only ever adds.
    boolean adds = message.reapply() && message.asked().kind() == Change.Kind.BUILD;
    Change change = (newer.contains(Aspect.ADOPTION) ? message : request).asked();
    return new Wishes(
        new CustomerRequest(
                request.customerId(),
                (newer.contains(Aspect.NAME) ? message : request).name(),
                people(
                    CustomerRequest::owners,
                    message,
                    newer.contains(Aspect.OWNERS),
                    adds && !isAsNew(Aspect.OWNERS, sent)),
                people(
                    CustomerRequest::members,
                    message,
                    newer.contains(Aspect.MEMBERS),
                    adds && !isAsNew(Aspect.MEMBERS, sent)),
                (newer.contains(Aspect.TEMPLATE) ? message : request).template(),
                fieldsWith(message, sent, hasSite, newer),
                false)
            .with(new Change(Change.Kind.BUILD, Set.of(), change.adoptSiteUrl(), null)),
        newer.contains(Aspect.CLOSED) ? message.asked().kind() == Change.Kind.OFFBOARD : closed,
        stamped);
  }

  /** Whether all that the message asks for is here, or has been overtaken. */
  public boolean cover(CustomerRequest message, Sent sent) {
    return aspectsOf(message, true).stream().allMatch(aspect -> isAsNew(aspect, sent));
  }

  /** Whether a message has asked for this since {@code earlier} was folded. */
  public boolean askAnew(Aspect aspect, Wishes earlier) {
    Sent stamp = stamps.get(aspect);
    return stamp != null && !earlier.isAsNew(aspect, stamp);
  }

  private boolean isAsNew(Aspect aspect, Sent sent) {
    Sent stamp = stamps.get(aspect);
    return stamp != null && !sent.isAfter(stamp);
  }

  private static Set<Aspect> aspectsOf(CustomerRequest message, boolean hasSite) {
    Change change = message.asked();
    Set<Aspect> aspects = EnumSet.noneOf(Aspect.class);
    boolean onlyAdds = change.kind() == Change.Kind.BUILD && message.reapply() && hasSite;
    for (Change.Part part : Change.Part.values()) {
      if (!change.leftOut().contains(part) && (!onlyAdds || part == Change.Part.TEMPLATE)) {
        aspects.add(Aspect.valueOf(part.name()));
      }
    }
    if (message.reapply() && change.kind() == Change.Kind.BUILD) {
      aspects.removeAll(
          Set.of(
              Aspect.OWNERS, Aspect.MEMBERS)); // Even before there is a site, it takes nobody away.
    }
    if (!message.fields().isEmpty()) {
      aspects.add(Aspect.FIELDS);
    }
    if (change.adoptSiteUrl() != null || isWhole(message, hasSite)) {
      aspects.add(Aspect.ADOPTION);
    }
    if (message.reapply()) {
      aspects.add(Aspect.REAPPLY);
    }
    switch (change.kind()) {
      case BUILD -> {}
      case UPDATE -> aspects.add(Aspect.UPDATE);
      case OFFBOARD, REOPEN -> aspects.add(Aspect.CLOSED);
      case ROLLOUT -> aspects.add(Aspect.ROLLOUT);
    }
    return aspects;
  }

  /** A change adds to the fields. A correction of a site that is yet to be built replaces them. */
  private Map<String, String> fieldsWith(
      CustomerRequest message, Sent sent, boolean hasSite, Set<Aspect> newer) {
    if (isWhole(message, hasSite) && !newer.contains(Aspect.ADOPTION)) {
      return request.fields();
    }
    if (isAsNew(Aspect.FIELDS, sent)) {
      return merged(message.fields(), request.fields());
    }
    return isWhole(message, hasSite)
        ? message.fields()
        : merged(request.fields(), message.fields());
  }

  private static boolean isWhole(CustomerRequest message, boolean hasSite) {
    return message.asked().kind() == Change.Kind.BUILD && !message.reapply() && !hasSite;
  }

  private List<String> people(
      Function<CustomerRequest, List<String>> role,
      CustomerRequest message,
      boolean replace,
      boolean add) {
    return replace
        ? role.apply(message)
        : Stream.concat(
                role.apply(request).stream(), add ? role.apply(message).stream() : Stream.empty())
            .distinct()
            .toList();
  }

  /** Templates take {@code Start Date} and {@code startDate} for one field. */
  private static Map<String, String> merged(Map<String, String> older, Map<String, String> newer) {
    UnaryOperator<String> plain =
        name -> name.replaceAll("[\\h\\v_-]", "").toLowerCase(Locale.ROOT);
    Set<String> replaced = newer.keySet().stream().map(plain).collect(Collectors.toSet());
    Map<String, String> fields = new TreeMap<>(newer);
    older.forEach(
        (name, value) -> {
          if (!replaced.contains(plain.apply(name))) {
            fields.put(name, value);
          }
        });
    return fields;
  }
}
