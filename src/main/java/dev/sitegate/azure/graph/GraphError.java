package dev.sitegate.azure.graph;

import static java.util.stream.Collectors.joining;

import dev.sitegate.site.StepResult;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An error that Graph itself answered with, as opposed to a gateway or the network. */
final class GraphError extends RuntimeException {
  private static final Set<Integer> PASSING = Set.of(408, 409, 412, 423);
  private static final Pattern EXISTS = Pattern.compile("(?i)already ?exist|ObjectConflict");
  private static final Pattern ETAG = Pattern.compile("(?i)\\betag\\b");

  private final int status;
  private final String text;

  GraphError(int status, String text) {
    super(text);
    this.status = status;
    this.text = text;
  }

  /** Runs a read to which 404 is an answer like any other. */
  static <T> Optional<T> unlessMissing(Supplier<@Nullable T> read) {
    try {
      return Optional.of(Replies.required(read.get()));
    } catch (GraphError e) {
      if (e.status == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Runs a write that an earlier attempt may have made, too recently for a listing to show. */
  static void unlessPresent(Runnable write) {
    try {
      write.run();
    } catch (GraphError e) {
      if (!e.alreadyExists()) {
        throw e;
      }
    }
  }

  /** Graph's wording is no contract, so its codes are recognised as well. */
  boolean alreadyExists() {
    return (status == 400 || status == 409) && EXISTS.matcher(text).find();
  }

  /** Whether another directory object holds the value that was sent for this property. */
  boolean conflictsOn(String property) {
    return alreadyExists() && text.contains("property " + property);
  }

  /** Whether the thing has changed since the version that the request was about. */
  boolean isStale() {
    return status == 409 || status == 412 || (status == 400 && ETAG.matcher(text).find());
  }

  StepResult toResult(List<GraphPermission> needed) {
    if (status == 404) {
      return new StepResult.NotReady("the group or its site is not there yet");
    }
    if (status >= 500 || PASSING.contains(status)) {
      return new StepResult.Transient(text);
    }
    String fix =
        switch (status) {
          case 401 -> "check that the app's identity belongs to this tenant and this cloud";
          case 403 ->
              "grant the app's identity the Graph application permission "
                  + needed.stream().map(GraphPermission::appRole).collect(joining(" and "));
          default -> "correct what Graph objects to, in the message or the template";
        };
    return new StepResult.Permanent(fix + ", then send the message again: " + text);
  }
}
