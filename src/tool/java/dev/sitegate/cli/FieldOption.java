package dev.sitegate.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** {@code --field NAME=VALUE}, for a message that a command makes up. */
public final class FieldOption {
  @Option(
      names = "--field",
      paramLabel = "NAME=VALUE",
      description = "A field of the customer's message. May be repeated.")
  private List<String> fields = new ArrayList<>();

  /** Picocli's own maps read quotes in a value as syntax. */
  public Map<String, String> byName() {
    Map<String, String> byName = new LinkedHashMap<>();
    for (String field : fields) {
      String[] parts = field.split("=", 2);
      if (parts.length < 2 || byName.put(parts[0], parts[1]) != null) {
        throw new UsageException("--field " + field + ": give each field once, as NAME=VALUE");
      }
    }
    return byName;
  }
}
