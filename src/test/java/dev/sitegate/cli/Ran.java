package dev.sitegate.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.cli.commands.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** What one run of the command line did. */
public record Ran(int exit, String out, String err) {
  public static Ran sitegate(List<String> options, String... args) {
    return sitegate(new StringWriter(), new StringWriter(), options, args);
  }

  /** For a test that reads the output while the command runs. */
  public static Ran sitegate(
      StringWriter out, StringWriter err, List<String> options, String... args) {
    int exit =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.concat(Stream.of(args), options.stream()).toArray(String[]::new));
    return new Ran(exit, out.toString(), err.toString());
  }

  public JsonNode json() {
    return Json.read(out, JsonNode.class);
  }
}
