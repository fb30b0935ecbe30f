package dev.sitegate.cli.operate;

import dev.sitegate.cli.UsageException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which app a command talks to, and as whom. */
public final class AppOptions {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The app. Default: " + SignInOptions.URL + ".")
  private @Nullable String url;

  @Mixin private SignInOptions signIn;

  public AppOptions() {
    this(System.getenv());
  }

  AppOptions(Map<String, String> environment) {
    signIn = new SignInOptions(environment);
  }

  /** Connects to nothing. Throws {@link UsageException}, which quotes no value. */
  public AppClient client() {
    return signIn.client(url, "--url");
  }

  /** For a command to which {@code --url} is a site's address, which must never get the key. */
  @Nullable String takeUrl(@Nullable String app) {
    String taken = url;
    url = app;
    return taken;
  }

  /** For a command that can do without an app. */
  public Optional<AppClient> clientIfNamed() {
    return url != null || signIn.namesAnApp() ? Optional.of(client()) : Optional.empty();
  }
}
