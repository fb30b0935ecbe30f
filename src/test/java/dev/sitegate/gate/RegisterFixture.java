package dev.sitegate.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.MessageStamp;
import java.time.Duration;

/** One customer, C, whose builds are planned through the register. */
abstract class RegisterFixture extends LineFixture {
  static final CustomerId C = new CustomerId("C");
  static final String NEW = "'name':'Old','template':'minimal','owners':['lead@x.example']";

  /** A message for C with these keys, which are also its CorrelationId. */
  FakeDelivery saying(String keys) {
    FakeDelivery delivery =
        messageOf(("{'customerId':'C'," + keys + "}").replace('\'', '"').getBytes(UTF_8));
    delivery.sent = new MessageStamp(delivery.firstSeen(), 0, keys);
    return delivery;
  }

  void plan() {
    registrar().plan(builds.run("C").ticket());
  }

  void build(Outcome outcome) {
    plan();
    clock.advance(Duration.ofSeconds(1));
    finish("C", outcome);
  }

  void haveSite() {
    admit(saying(NEW));
    build(Outcome.COMPLETED);
    results.clear();
  }

  /** An update takes the waiting first message's place and starts. Gives that first message. */
  FakeDelivery startFirstBuildByAChange() {
    admit("A", "B");
    FakeDelivery first = admit(saying(NEW));
    admit(saying("'update':true,'members':['m@x.example']"));
    finish("A");
    return first;
  }

  CustomerRecord record() {
    return register.find(C).orElseThrow().record();
  }
}
