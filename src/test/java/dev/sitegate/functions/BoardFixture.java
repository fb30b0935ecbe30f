package dev.sitegate.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.RunningSandbox;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The board in a real browser, with a sandbox behind it. */
abstract class BoardFixture {
  static final String MARKUP = "<img src=x onerror=alert(1)><b>R&amp;D</b>";

  @RegisterExtension final Chromium chromium = new Chromium();

  RunningSandbox running;
  OpenBoard board;

  @AfterEach
  void noScriptFailedAndThePolicyWasNeverViolated() {
    if (board != null) {
      try (RunningSandbox unused = running) {
        assertThat(board.complaints()).isEmpty();
        chromium.driver().get("about:blank");
      }
    }
  }

  void open(RunningSandbox started, String query) {
    running = started;
    board = new OpenBoard(chromium, running.sandbox.appUrl().resolve("api/board" + query));
  }

  void openWithKey(Map<Setting, String> settings) {
    open(new RunningSandbox(settings), "");
    board.enterKey(running.sandbox.functionKey());
  }

  /** Keys and values in single quotes. */
  void send(String... messages) {
    running.send(Stream.of(messages).map(it -> it.replace('\'', '"').getBytes(UTF_8)).toList());
  }

  void publish(String id, String name) {
    running.send(List.of(CustomerRequest.of(id, name).toBody()));
  }

  void publish(int number) {
    running.publish(
        IntStream.range(0, number).mapToObj(i -> "C-" + (100 + i)).toArray(String[]::new));
  }
}
