package dev.sitegate.cli.operate;

import dev.sitegate.cli.UsageException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that say which app a command talks to. An option wins over the environment, where a
 * sign-in wins over a key.
 */
public final class AppOptions {
  private static final String URL = "SITEGATE_URL";
  private static final String KEY = "SITEGATE_KEY";
  private static final String CLIENT_ID = "SITEGATE_CLIENT_ID";
  private static final String TOKEN = "SITEGATE_TOKEN";

  @Option(names = "--url", paramLabel = "URL", description = "The app. Default: " + URL + ".")
  private @Nullable String url;

  @Option(
      names = "--client-id",
      paramLabel = "ID",
      description =
          "The app's registration, to sign in as the Azure CLI's user. Default: " + CLIENT_ID + ".")
  private @Nullable String clientId;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "A host key, for an app without sign-in. Default: " + KEY + ".")
  private @Nullable String key;

  private final Map<String, String> environment;

  public AppOptions() {
    this(System.getenv());
  }

  AppOptions(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Connects to nothing. Throws {@link UsageException}, which quotes no value. */
  public AppClient client() {
    String typed =
        given(url)
            .or(() -> given(environment.get(URL)))
            .orElseThrow(() -> new UsageException("no app is named: give --url, or set " + URL));
    URI api = AppUrl.api(typed);
    return new AppClient(
        api,
        given(key)
            .or(() -> AppUrl.keyIn(typed))
            .map(AppOptions::key)
            .or(() -> given(clientId).map(AppOptions::user))
            .or(
                () ->
                    given(environment.get(TOKEN))
                        .map(token -> Credential.token(plain("token", token))))
            .or(() -> given(environment.get(CLIENT_ID)).map(AppOptions::user))
            .or(() -> given(environment.get(KEY)).map(AppOptions::key))
            .orElseThrow(
                () ->
                    new UsageException(
                        "no way to sign in: set %s, or give a host key with --key or %s"
                            .formatted(CLIENT_ID, KEY))));
  }

  /** For a command that can do without an app. */
  public Optional<AppClient> clientIfNamed() {
    return url == null && key == null && clientId == null && given(environment.get(URL)).isEmpty()
        ? Optional.empty()
        : Optional.of(client());
  }

  private static Credential key(String key) {
    return Credential.key(plain("key", key));
  }

  private static Credential user(String clientId) {
    if (!clientId.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw new UsageException("the client ID is not a GUID: copy it from the app's registration");
    }
    return Credential.azureCliUser(clientId);
  }

  private static String plain(String what, String secret) {
    if (!secret.matches("\\p{Graph}+")) {
      throw new UsageException(
          "the " + what + " holds a space or a stray character: copy it again");
    }
    return secret;
  }

  private static Optional<String> given(@Nullable String value) {
    return Optional.ofNullable(value).map(String::strip).filter(text -> !text.isEmpty());
  }
}
