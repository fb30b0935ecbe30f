package dev.sitegate.cli.operate;

import dev.sitegate.cli.UsageException;
import java.net.URI;
import java.net.URL;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * How a command signs in to the app. An option wins over the environment, where a sign-in wins over
 * a key.
 */
final class SignInOptions {
  static final String URL = "SITEGATE_URL";
  private static final String KEY = "SITEGATE_KEY";
  private static final String CLIENT_ID = "SITEGATE_CLIENT_ID";
  private static final String TOKEN = "SITEGATE_TOKEN";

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

  SignInOptions() {
    this(System.getenv());
  }

  SignInOptions(Map<String, String> environment) {
    this.environment = environment;
  }

  /**
   * Connects to nothing. Throws {@link UsageException}, which quotes no value.
   *
   * @param option the one that names the app, and gave {@code url}
   */
  AppClient client(@Nullable String url, String option) {
    String typed =
        given(url)
            .or(() -> given(environment.get(URL)))
            .orElseThrow(
                () -> new UsageException("no app is named: give " + option + ", or set " + URL));
    URI api = AppUrl.api(typed);
    return new AppClient(
        api,
        given(key)
            .or(() -> AppUrl.keyIn(typed))
            .map(SignInOptions::key)
            .or(() -> given(clientId).map(SignInOptions::user))
            .or(
                () ->
                    given(environment.get(TOKEN))
                        .map(token -> Credential.token(plain("token", token))))
            .or(() -> given(environment.get(CLIENT_ID)).map(SignInOptions::user))
            .or(() -> given(environment.get(KEY)).map(SignInOptions::key))
            .orElseThrow(
                () ->
                    new UsageException(
                        "no way to sign in: set %s, or give a host key with --key or %s"
                            .formatted(CLIENT_ID, KEY))));
  }

  boolean namesAnApp() {
    return key != null || clientId != null || given(environment.get(URL)).isPresent();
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
