package dev.sitegate.cli.importing;

import com.google.common.net.UrlEscapers;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns PnP's tokens and a site script's bindings into placeholders. */
final class Tokens {
  static final String SITE_URL = "{{siteUrl}}";

  private static final String SITE =
      "(?:\\{hosturl})?(?:\\{site(?:collection)?}|~site(?:collection)?\\b)";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?i)\\{(?:parameter:|\\$)([^{}]++)}|\\[\\[([\\w.-]++)]]|("
              + SITE
              + ")|\\{([a-z]++)(?::[^{}]*+)?}");

  private Tokens() {}

  static String in(Element element, String text) {
    if (element.line == Element.IN_A_SITE) {
      return text.replace("{", "{{brace}}");
    }
    return TOKEN
        .matcher(text)
        .replaceAll(
            token -> {
              if (token.group(3) != null) {
                return SITE_URL;
              } else if (token.group(4) == null) {
                return field(token.group(token.group(1) == null ? 2 : 1));
              } else if (token.group(4).matches("(?i)sitetitle|sitename")) {
                element.change(token.group() + " becomes the customer's name");
                return "{{name}}";
              }
              element.change(token.group() + " has no placeholder, and stays as text");
              return Matcher.quoteReplacement(token.group());
            });
  }

  static String field(String parameter) {
    return "{{fields."
        + parameter.strip().replaceAll("[^\\p{L}\\p{N}_.-]", "_").replaceFirst("^[_.-]+", "")
        + "}}";
  }

  /** The decoded path within the site, if the address is in it. */
  static Optional<String> pathInSite(String url) {
    String path = url.strip().replace('\\', '/').replaceFirst("(?i)^" + SITE + "/?", "");
    boolean elsewhere = path.matches("(?is)([a-z][a-z0-9+.-]*:|/|\\{(?!parameter:)).*");
    if (elsewhere || path.matches("(?i)\\{parameter:[^{}]*}")) {
      return Optional.empty();
    }
    String escaped = path.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    return Optional.of(URLDecoder.decode(escaped, StandardCharsets.UTF_8).replaceFirst("/$", ""));
  }

  /** The address of a path within the site. */
  static String siteUrl(String path) {
    return path.isEmpty()
        ? SITE_URL
        : SITE_URL + "/" + UrlEscapers.urlFragmentEscaper().escape(path);
  }
}
