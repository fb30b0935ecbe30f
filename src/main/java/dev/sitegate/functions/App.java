package dev.sitegate.functions;

import com.azure.core.credential.AccessToken;
import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.google.common.base.Suppliers;
import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import dev.sitegate.Event;
import dev.sitegate.admission.Admission;
import dev.sitegate.admission.Builds;
import dev.sitegate.admission.Gate;
import dev.sitegate.admission.Ladder;
import dev.sitegate.admission.Rules;
import dev.sitegate.admission.Ticket;
import dev.sitegate.azure.durable.Activities;
import dev.sitegate.azure.durable.DurableBuilds;
import dev.sitegate.azure.graph.GraphTenant;
import dev.sitegate.azure.servicebus.CustomerQueue;
import dev.sitegate.site.Plan;
import dev.sitegate.site.Templates;
import dev.sitegate.site.Tenant;
import java.time.Duration;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import reactor.core.publisher.Mono;

/**
 * Wires SiteGate together. A process has one, and so one Service Bus client and one Graph client.
 * Each is made on first use, because triggers scale apart and few need them all.
 */
public final class App implements AutoCloseable {
  private static final Supplier<App> OF_THIS_PROCESS =
      Suppliers.memoize(() -> new App(System.getenv()));

  private final InstantSource clock = InstantSource.system();
  private final RandomGenerator random = new Random();
  private final Ladder.Memory ladderMemory = new Ladder.Memory();
  private final List<Runnable> closers = new CopyOnWriteArrayList<>();
  private final Map<String, String> environment;
  private final Supplier<Settings> settings;
  private final Supplier<Templates> templates = Suppliers.memoize(Templates::builtIn);
  private final Supplier<CustomerQueue> queue = Suppliers.memoize(this::connectToQueue);
  private final Supplier<Tenant> tenant = Suppliers.memoize(this::connectToTenant);

  public App(Map<String, String> environment) {
    this.environment = environment;
    this.settings = Suppliers.memoize(() -> Settings.read(environment));
  }

  static App ofThisProcess() {
    return OF_THIS_PROCESS.get();
  }

  /** An instance of every function class, for a host that does not make its own. */
  public List<Object> functions() {
    return List.of(new AdmitFunction(this), new BuildFunctions(this));
  }

  CustomerQueue queue() {
    return queue.get();
  }

  DurableBuilds builds(DurableClientContext durable) {
    Duration lookback = settings.get().lookback();
    return new DurableBuilds(durable.getClient(), lookback, clock);
  }

  Admission admission(Builds builds, ExecutionContext context) {
    Rules rules = settings.get().rules();
    Gate gate = new Ladder(builds, ladderMemory, rules.cap(), clock);
    return new Admission(templates.get(), tenant.get(), gate, rules, clock, random, log(context));
  }

  Activities.Planned plan(Ticket ticket) {
    Plan plan = templates.get().plan(ticket.request(), settings.get().defaultOwners());
    return new Activities.Planned(plan, settings.get().patience());
  }

  Activities activities(ExecutionContext context) {
    return new Activities(tenant.get(), clock, log(context));
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }

  private static Consumer<Event> log(ExecutionContext context) {
    return event -> context.getLogger().info(event.toLogLine());
  }

  /** Needs no checked setting, so that a message can be deferred while another setting is bad. */
  private CustomerQueue connectToQueue() {
    Connection bus = Connection.serviceBus(environment);
    ServiceBusClientBuilder namespace = new ServiceBusClientBuilder();
    bus.connectionString()
        .ifPresentOrElse(
            namespace::connectionString,
            () -> namespace.credential(bus.address().orElseThrow(), bus.credential()));
    CustomerQueue connected =
        new CustomerQueue(namespace, Setting.SITEGATE_QUEUE.in(environment), clock);
    closers.add(connected::close);
    return connected;
  }

  /** The app has one identity, so Graph sees the one that Service Bus does. */
  private Tenant connectToTenant() {
    String token = Setting.SITEGATE_GRAPH_TOKEN.in(environment);
    return GraphTenant.connect(
        settings.get().graphUrl(),
        token.isEmpty()
            ? Connection.serviceBus(environment).credential()
            : request -> Mono.just(new AccessToken(token, OffsetDateTime.MAX)));
  }
}
