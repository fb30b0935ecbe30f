package dev.sitegate.azure.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sitegate.site.Step;
import dev.sitegate.template.Template;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;

/** Templates written in a test, with ' for ". */
final class InlineTemplates {
  private InlineTemplates() {}

  /** Its steps for {@link Builds#CONTOSO}. */
  static List<Step> plan(String json) {
    byte[] file = json.replace('\'', '"').getBytes(UTF_8);
    try {
      return Template.read(path -> new ByteArrayInputStream(file), "t.json")
          .plan(Builds.CONTOSO, List.of())
          .steps();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Enough entries to fill more than two steps. */
  static String many(String pattern) {
    return IntStream.range(0, 23).mapToObj(pattern::formatted).collect(joining(","));
  }
}
