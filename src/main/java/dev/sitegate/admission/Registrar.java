package dev.sitegate.admission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Lifecycle;
import dev.sitegate.register.Listing;
import dev.sitegate.register.Register;
import dev.sitegate.register.Result;
import dev.sitegate.register.RolloutTracker;
import dev.sitegate.register.Wishes;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Tenant;
import dev.sitegate.site.template.Templates;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Prices and plans builds from the register, and enters the sites that it lacks. Messages reach the
 * register through {@link Intake}, and the ends of builds through {@link BuildEndings}. Any call
 * may be repeated, and any may throw.
 */
public final class Registrar {
  private final Register register;
  private final Lifecycle lifecycle;
  private final Supplier<Tenant> tenant;
  private final Intake intake;
  private final BuildEndings endings;
  private final RolloutTracker rollouts;
  private final InstantSource clock;

  public Registrar(
      Register register,
      Lifecycle lifecycle,
      Supplier<Tenant> tenant,
      Consumer<Result> results,
      InstantSource clock) {
    this.tenant = tenant;
    this.register = register;
    this.lifecycle = lifecycle;
    this.rollouts = new RolloutTracker(register, results, clock);
    this.intake = new Intake(register, lifecycle, results.andThen(rollouts::count), clock);
    this.endings = new BuildEndings(register, lifecycle, intake, results, rollouts, clock);
    this.clock = clock;
  }

  /** One that keeps no record and tells nobody. */
  static Registrar none(Templates templates, Tenant tenant, InstantSource clock) {
    return new Registrar(
        new Register(Optional.empty()),
        new Lifecycle(templates, List.of()),
        () -> tenant,
        result -> {},
        clock);
  }

  Intake intake() {
    return intake;
  }

  RolloutTracker rollouts() {
    return rollouts;
  }

  public Register register() {
    return register;
  }

  /** The SharePoint units that a build started by this request should spend. */
  public int price(CustomerRequest request) {
    Ticket ticket = new Ticket(request, clock.instant(), 0, "");
    return lifecycle.price(
        register.find(request.customerId()).orElseGet(() -> intake.firstRecord(ticket)), request);
  }

  /** Plans a build from all that its customer's messages have asked for so far. */
  public Lifecycle.Planned plan(Ticket ticket) {
    if (register.isKept()
        && Intake.isPartial(ticket.request())
        && register.find(ticket.customerId()).isEmpty()) {
      // The register has been lost since the message was let in.
      tenant.get().findFinishedSite(ticket.customerId()).ifPresent(this::enter);
    }
    AtomicReference<Lifecycle.Planned> plan = new AtomicReference<>();
    register.change(
        intake.firstRecord(ticket),
        read -> {
          CustomerRecord record = intake.folded(read, ticket, CustomerRecord.State.BUILDING);
          Lifecycle.Planned planned = lifecycle.plan(record, ticket.request());
          plan.set(planned);
          return record.planned(ticket.token(), planned.target(), clock.instant());
        });
    return requireNonNull(plan.get());
  }

  /** To be called before the run's slot is freed, so that the sweep repeats a call that fails. */
  public void ended(Run run) {
    endings.ended(run);
  }

  /** The customers whose builds have not been recorded as ended. */
  public List<CustomerId> building() {
    return register.listings(CustomerRecord.State.BUILDING).stream()
        .map(Listing::customerId)
        .toList();
  }

  /**
   * An operator has cancelled a customer: answers what was sent until then, unless a build will.
   */
  public void cancelled(CustomerId id, Instant at) {
    register.find(id).ifPresent(record -> endings.cancelled(record, at));
  }

  /** The customer's record. One that an earlier release built enters the register here. */
  public Optional<CustomerRecord> recordOf(CustomerId id, Past past) {
    Optional<CustomerRecord> record = register.find(id);
    if (record.isPresent()) {
      return record;
    }
    return past.lastRun()
        .filter(run -> !Intake.isPartial(run.ticket().request()))
        .map(run -> register.change(endings.recordLeftBy(run), UnaryOperator.identity()));
  }

  /** Enters a site that the tenant has, unless the register knows of it. */
  public CustomerRecord enter(FinishedSite site) {
    CustomerRequest request =
        new CustomerRequest(
            site.customerId(),
            requireNonNullElse(site.name(), site.customerId().value()),
            List.of(),
            List.of(),
            requireNonNullElse(site.template(), CustomerRequest.DEFAULT_TEMPLATE),
            Map.of(),
            false);
    CustomerRecord found =
        CustomerRecord.finished(
            lifecycle.assumed(new Wishes(request, site.closed(), Map.of())),
            new CustomerRecord.Findings(site.groupId(), site.url(), null, List.of()),
            clock.instant());
    return register.change(found, UnaryOperator.identity());
  }
}
