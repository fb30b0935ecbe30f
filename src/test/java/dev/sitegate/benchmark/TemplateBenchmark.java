package dev.sitegate.benchmark;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import dev.sitegate.Event;
import dev.sitegate.functions.Setting;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.template.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.stream.IntStream;

/** Measures the processor time that large templates take. */
public final class TemplateBenchmark {
  private TemplateBenchmark() {}

  /** Takes {@code load}, or the numbers of lists of the sites to build in the sandbox. */
  public static void main(String[] args) throws IOException {
    LogManager.getLogManager().reset();
    Path file = Files.createTempFile("benchmark", ".json");
    file.toFile().deleteOnExit();
    for (String what : args) {
      if (what.equals("load")) {
        load(file);
      } else {
        build(file, Integer.parseInt(what));
      }
    }
    System.exit(0);
  }

  private static void load(Path file) throws IOException {
    Files.writeString(
        file,
        "{\"lists\": [%s, {\"name\": \"Big\", \"items\": [%s]}]}"
            .formatted(
                each(8, "{\"name\": \"L#\", \"when\": {\"f#\": \"y\"}}"),
                each(1000, "{\"Title\": \"T#\"}")));
    Duration before = processorTime();
    Template.read(file);
    report("256 cases of 1,000 items loaded and checked", before);
  }

  private static void build(Path file, int lists) throws IOException {
    Files.writeString(
        file,
        "{\"columns\": [{\"name\": \"Col\", \"type\": \"text\"}], \"lists\": [%s]}"
            .formatted(
                each(
                    lists,
                    "{\"name\": \"L#\", \"columns\": [\"Col\"], \"items\": [{\"Title\": \"x\"}]}")));
    try (RunningSandbox app =
        new RunningSandbox(Map.of(Setting.SITEGATE_TEMPLATES, file.toString()))) {
      Duration before = processorTime();
      app.publish("C-1");
      await()
          .pollInterval(Duration.ofMillis(250))
          .atMost(Duration.ofMinutes(10))
          .until(() -> !app.events(Event.Completed.class).isEmpty());
      report("sandbox: " + lists + " lists built", before);
    }
  }

  private static String each(int count, String json) {
    return IntStream.range(0, count).mapToObj(n -> json.replace("#", "" + n)).collect(joining(","));
  }

  static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  static void report(String what, Duration before) {
    System.out.printf(
        "%s in %.1f s of processor time, with a heap of %d MB%n",
        what, Event.seconds(processorTime().minus(before)), Runtime.getRuntime().maxMemory() >> 20);
  }
}
