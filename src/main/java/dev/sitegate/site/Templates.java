package dev.sitegate.site;

import com.google.common.base.Ascii;
import dev.sitegate.Json;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.customer.InvalidRequestException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The templates that a message can name, each read once. Thread-safe. */
public final class Templates {
  // The name comes from a message, and must not lead out of the folder.
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");

  private final Map<String, Template> loaded = new ConcurrentHashMap<>();

  private Templates() {}

  /** The files in {@code templates/}, which are deployed with the app. */
  public static Templates builtIn() {
    return new Templates();
  }

  /**
   * The steps that build this customer's site.
   *
   * @throws InvalidRequestException if {@link #check} would
   */
  public Plan plan(CustomerRequest request, List<String> defaultOwners) {
    return Planner.plan(templateOf(request), request, defaultOwners);
  }

  /**
   * Refuses a request that no build could satisfy. It is cheap enough for every delivery.
   *
   * @throws InvalidRequestException if the template is unknown
   */
  public void check(CustomerRequest request) {
    templateOf(request);
  }

  private Template templateOf(CustomerRequest request) {
    return loaded.computeIfAbsent(request.template().toLowerCase(Locale.ROOT), Templates::read);
  }

  private static Template read(String name) {
    if (!NAME.matcher(name).matches()) {
      throw unknown(name);
    }
    try (InputStream file = Templates.class.getResourceAsStream("/templates/" + name + ".json")) {
      if (file == null) {
        throw unknown(name);
      }
      return Json.MAPPER.readValue(file, Template.class);
    } catch (IOException e) {
      throw new UncheckedIOException("templates/" + name + ".json cannot be read", e);
    }
  }

  private static InvalidRequestException unknown(String name) {
    return new InvalidRequestException(
        "template \"%s\" is unknown: name a file in templates/, without .json, or leave it out for %s"
            .formatted(Ascii.truncate(name, 64, "..."), CustomerRequest.DEFAULT_TEMPLATE));
  }
}
