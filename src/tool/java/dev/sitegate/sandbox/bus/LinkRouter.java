package dev.sitegate.sandbox.bus;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.activemq.artemis.protocol.amqp.proton.AMQPConnectionContext;
import org.apache.activemq.artemis.protocol.amqp.proton.AmqpSupport;
import org.apache.activemq.artemis.protocol.amqp.proton.handler.EventHandler;
import org.apache.qpid.proton.amqp.UnsignedLong;
import org.apache.qpid.proton.amqp.transport.AmqpError;
import org.apache.qpid.proton.amqp.transport.ErrorCondition;
import org.apache.qpid.proton.engine.Link;
import org.apache.qpid.proton.engine.Receiver;
import org.apache.qpid.proton.engine.Sender;
import org.apache.qpid.proton.engine.Session;
import org.apache.qpid.proton.message.Message;

/** Attaches the links of one connection by Service Bus's addresses, on its event loop. */
final class LinkRouter implements EventHandler {
  private static final String TOKEN_NODE = "$cbs";
  private static final String MANAGEMENT = "/$management";

  private final AMQPConnectionContext connection;
  private final Namespace namespace;
  private final Map<String, Sender> replyLinks = new HashMap<>();
  private final Map<SessionLink, Session> sessionLinks = new ConcurrentHashMap<>();

  LinkRouter(AMQPConnectionContext connection, Namespace namespace) {
    this.connection = connection;
    this.namespace = namespace;
  }

  /** Artemis runs a link's initializer, when it has one, in place of its own set-up. */
  @Override
  public void onInit(Link link) {
    link.attachments()
        .set(AmqpSupport.AMQP_LINK_INITIALIZER_KEY, Runnable.class, () -> attach(link));
  }

  private void attach(Link link) {
    String path = path(link);
    String entity = path.replace(MANAGEMENT, "");
    Optional<BusQueue> queue = namespace.find(entity);
    if (path.equals(TOKEN_NODE)) {
      open(link, requests(link, path, request -> ManagementReply.TOKEN_ACCEPTED));
    } else if (queue.isEmpty()) {
      // The SDK tells a missing queue from other faults by these words.
      String missing = "The messaging entity '" + entity + "' could not be found.";
      refuse(link, new ErrorCondition(AmqpError.NOT_FOUND, missing));
    } else if (path.endsWith(MANAGEMENT)) {
      open(link, requests(link, path, new ManagementNode(queue.get())::answer));
    } else if (link instanceof Receiver receiver) {
      open(
          link,
          new IncomingLink(
              receiver,
              () -> queue.get().throttle.refusesSend(),
              queue.get()::refusal,
              queue.get()::send));
    } else {
      attachReceiver((Sender) link, queue.get());
    }
    connection.flush();
  }

  private void attachReceiver(Sender link, BusQueue queue) {
    if (SessionLink.isAskedFor(link) != queue.requiresSession) {
      String needs = queue.requiresSession ? "requires sessions" : "has no sessions";
      refuse(link, new ErrorCondition(AmqpError.NOT_ALLOWED, "The entity " + needs + "."));
    } else if (queue.requiresSession) {
      SessionLink session = new SessionLink(connection, link, queue);
      link.setContext(session);
      sessionLinks.keySet().removeIf(SessionLink::isClosed);
      sessionLinks.put(session, link.getSession());
      session.accept();
    } else {
      open(
          link,
          new OutgoingLink(
              connection, link, queue, wake -> queue.lockNext(Backlog.NO_SESSION, wake)));
    }
  }

  /** Artemis tells a link that it did not make nothing of the end of its AMQP session. */
  @Override
  public void onRemoteClose(Session ended) {
    Maps.filterValues(sessionLinks, ended::equals).keySet().forEach(link -> link.close(true));
  }

  /** On any thread. */
  void onConnectionLost() {
    sessionLinks.keySet().forEach(link -> link.close(true));
  }

  /** Some SDKs give a whole URL where others give the path. */
  private static String path(Link link) {
    String address =
        link instanceof Receiver
            ? link.getRemoteTarget().getAddress()
            : link.getRemoteSource().getAddress();
    return String.valueOf(address).replaceFirst("^(\\w+://[^/]*)?/", "");
  }

  /** A node takes two links: one for requests, and one for replies. */
  private LinkHandler requests(Link link, String node, Function<Message, ManagementReply> answer) {
    if (link instanceof Receiver receiver) {
      return new IncomingLink(
          receiver,
          () -> false,
          requests -> Optional.empty(),
          request -> reply(node, answer.apply(request).answering(request)));
    }
    replyLinks.put(node, (Sender) link);
    return settledReply -> {};
  }

  private void reply(String node, Message reply) {
    Sender link = requireNonNull(replyLinks.get(node), "a request came before its reply link");
    LinkHandler.transfer(link, Codec.deliveryTag(UUID.randomUUID()), Codec.encode(reply)).settle();
  }

  static void open(Link link, LinkHandler handler) {
    link.setSource(link.getRemoteSource());
    link.setTarget(link.getRemoteTarget());
    link.setSenderSettleMode(link.getRemoteSenderSettleMode());
    link.setReceiverSettleMode(link.getRemoteReceiverSettleMode());
    link.setMaxMessageSize(UnsignedLong.valueOf(IncomingLink.MAX_BYTES));
    link.setContext(handler);
    link.open();
  }

  /** AMQP refuses a link by opening it with no source or target, and then closing it. */
  static void refuse(Link link, ErrorCondition reason) {
    link.open();
    link.setCondition(reason);
    link.close();
  }
}
