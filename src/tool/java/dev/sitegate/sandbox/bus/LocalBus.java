package dev.sitegate.sandbox.bus;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConnectionPlugin;
import org.apache.activemq.artemis.protocol.amqp.broker.ActiveMQProtonRemotingConnection;
import org.apache.activemq.artemis.protocol.amqp.proton.AMQPConnectionContext;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * A Service Bus namespace on loopback, in memory, for the real SDKs to talk to. Thread-safe.
 *
 * <p>Artemis runs the connections and AMQP sessions. The messages are kept in {@link BusQueue}s
 * instead of its own queues, which have no locks that expire and can find a message only by
 * scanning.
 */
public final class LocalBus implements AutoCloseable {
  /** The queues to create, the settings that they share, and which of them require sessions. */
  public record Options(
      List<String> queues,
      int maxDeliveryCount,
      Duration lockDuration,
      boolean duplicateDetection,
      Set<String> sessionQueues) {
    public Options(
        List<String> queues,
        int maxDeliveryCount,
        Duration lockDuration,
        boolean duplicateDetection) {
      this(queues, maxDeliveryCount, lockDuration, duplicateDetection, Set.of());
    }
  }

  // Held in a field because the JDK forgets the level of a logger that nobody refers to.
  private static final Logger ARTEMIS_LOG = Logger.getLogger("org.apache.activemq");
  private static final String ACCEPTOR = "amqp";

  private final ActiveMQServer server;
  private final Namespace namespace;
  private final int port;

  private LocalBus(ActiveMQServer server, Namespace namespace) {
    this.server = server;
    this.namespace = namespace;
    this.port = server.getRemotingService().getAcceptor(ACCEPTOR).getActualPort();
  }

  /** Starts on a free port of 127.0.0.1. */
  public static LocalBus start(Options options) {
    ARTEMIS_LOG.setLevel(Level.SEVERE);
    Namespace namespace = new Namespace(options);
    try {
      ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration(), false);
      server.registerBrokerPlugin(
          new ActiveMQServerConnectionPlugin() {
            @Override
            public void afterCreateConnection(RemotingConnection connection) {
              AMQPConnectionContext amqp =
                  ((ActiveMQProtonRemotingConnection) connection).getAmqpConnection();
              LinkRouter router = new LinkRouter(amqp, namespace);
              amqp.getHandler().addEventHandler(router);
              connection.addCloseListener(router::onConnectionLost);
            }
          });
      server.start();
      return new LocalBus(server, namespace);
    } catch (Exception e) {
      namespace.close();
      throw new IllegalStateException("the local Service Bus did not start", e);
    }
  }

  private static Configuration configuration() throws Exception {
    return new ConfigurationImpl()
        .setPersistenceEnabled(false)
        .setSecurityEnabled(false)
        .setJMXManagementEnabled(false)
        .setCriticalAnalyzer(false)
        .setMaxDiskUsage(-1)
        .addAcceptorConfiguration(
            ACCEPTOR,
            "tcp://127.0.0.1:0?protocols=AMQP;useEpoll=false;remotingThreads=2;quietPeriod=0");
  }

  public String connectionString() {
    return "Endpoint=sb://127.0.0.1:"
        + port
        + ";SharedAccessKeyName=local;SharedAccessKey=local;UseDevelopmentEmulator=true";
  }

  /** Open AMQP connections. */
  public int connectionCount() {
    return server.getConnectionCount();
  }

  /** Active, scheduled and locked messages together. */
  public long messageCount(String queue) {
    return queue(queue).size();
  }

  public long deadLetterCount(String queue) {
    return queue(queue + Namespace.DEAD_LETTERS).size();
  }

  /** The sessions that a receiver has locked. */
  public Set<String> lockedSessions(String queue) {
    return queue(queue).sessions.held();
  }

  /**
   * From now on a peek sees only every other message, as if it read one partition of two, and a
   * batch must keep to one session.
   */
  public void partition(String queue) {
    queue(queue).partitioned = true;
  }

  /** From its next schedule request or peek, the queue is too busy for those and for sends. */
  public void throttle(String queue, Duration length, InstantSource clock) {
    queue(queue).throttle = new Throttle(length, clock);
  }

  private BusQueue queue(String path) {
    return namespace
        .find(path)
        .orElseThrow(() -> new IllegalArgumentException("no queue is named " + path));
  }

  @Override
  public void close() {
    try {
      server.stop();
    } catch (Exception e) {
      throw new IllegalStateException("the local Service Bus did not stop", e);
    } finally {
      namespace.close();
    }
  }
}
