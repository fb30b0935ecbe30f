package dev.sitegate.sandbox.tenant;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The way of every request: token, mishaps, rate budget, route, log. Guarded by the state's lock.
 */
final class Gateway {
  final RequestLog log = new RequestLog();

  private final TenantState state;
  private final String token;
  private final List<Route> routes;
  private final RateBudget budget;
  private final Optional<Flakiness> flakiness;
  private final List<Scripted> script = new ArrayList<>();

  private record Scripted(Predicate<TenantRequest> when, Mishap mishap) {}

  Gateway(TenantState state, String token, LocalTenant.Options options, InstantSource clock) {
    this.state = state;
    this.token = token;
    routes =
        Stream.of(
                new GroupRoutes(state).routes(),
                new PeopleRoutes(state).routes(),
                new ListRoutes(state).routes(),
                new ColumnRoutes(state).routes(),
                new DriveRoutes(state).routes(),
                new PageRoutes(state).routes())
            .flatMap(List::stream)
            .toList();
    budget = new RateBudget(options, clock);
    flakiness =
        options.faults().contains(TenantFault.FLAKY)
            ? Optional.of(new Flakiness(options.seed()))
            : Optional.empty();
  }

  void failOnce(Predicate<TenantRequest> when, Mishap mishap) {
    script.add(new Scripted(when, mishap));
  }

  Reply answer(Call call) {
    TenantRequest request = call.summary();
    Optional<Route.Match> match =
        routes.stream().flatMap(route -> route.match(request).stream()).findFirst();
    Reply reply;
    if (!call.header("Authorization").equals("Bearer " + token)) {
      reply = Reply.error(401, "InvalidAuthenticationToken", "Access token validation failure.");
    } else if (match.isEmpty()) {
      reply = Reply.error(400, "BadRequest", "The sandbox does not model this request.");
    } else {
      Supplier<Reply> ordinary = () -> match.get().answer(call);
      reply = mishap(request, match.get()).map(m -> suffer(m, ordinary)).orElseGet(ordinary);
    }
    Optional<Group> group = match.flatMap(Route.Match::key).flatMap(state::find);
    log.add(
        request,
        reply.status(),
        match.map(found -> found.route().units()).orElse(0),
        group.map(found -> found.id).orElse(null));
    return reply;
  }

  private Optional<Mishap> mishap(TenantRequest request, Route.Match match) {
    Optional<Mishap> throttled = budget.charge(match.route().units());
    return scripted(request).or(() -> throttled).or(() -> byChance(request, match));
  }

  private Optional<Mishap> scripted(TenantRequest request) {
    Optional<Scripted> due =
        script.stream().filter(entry -> entry.when().test(request)).findFirst();
    due.ifPresent(script::remove);
    return due.map(Scripted::mishap);
  }

  /** Spares a request that names no group, since it cannot be counted against any one build. */
  private Optional<Mishap> byChance(TenantRequest request, Route.Match match) {
    return flakiness.flatMap(
        luck ->
            match
                .key()
                .map(key -> state.find(key).map(group -> group.uniqueName).orElse(key))
                .flatMap(name -> luck.next(name, match.route().topic(), request.isWrite())));
  }

  private static Reply suffer(Mishap mishap, Supplier<Reply> ordinary) {
    if (mishap instanceof Mishap.Status refusal) {
      return Reply.error(refusal.status(), "UnknownError", "The request could not be completed.");
    } else if (mishap instanceof Mishap.RetryAfter throttle) {
      return Reply.throttled(throttle.status(), throttle.header());
    } else if (mishap instanceof Mishap.ErrorPage page) {
      return Reply.errorPage(page.status());
    }
    Reply unused = ordinary.get();
    return Reply.LOST;
  }
}
