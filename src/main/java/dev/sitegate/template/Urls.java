package dev.sitegate.template;

import static dev.sitegate.template.Node.quote;

import java.util.regex.Pattern;

/** Addresses that a template links to. No value can make a script of one. */
final class Urls {
  static final String FIX =
      "begin it with https://, mailto: or {{siteUrl}}, and write %20 for a space";

  private static final Pattern ADDRESS =
      Pattern.compile("(?i)(https?://(?!/)|mailto:)[^\\s\\p{Cntrl}\"<>]++");

  private Urls() {}

  static boolean isAddress(String text) {
    return ADDRESS.matcher(text).matches();
  }

  /** A field that is the whole address is checked when its message arrives. */
  static void check(Node url) {
    String sample =
        Placeholders.replace(
            url.text().strip(), name -> Placeholders.isSiteUrl(name) ? "https://x" : "x");
    if (url.isPresent() && Placeholders.soleField(url.text()).isEmpty() && !isAddress(sample)) {
      url.report(quote(url.text()) + " is not an address: " + FIX);
    }
  }

  static String fill(String text, Values values) {
    String url = text.strip();
    return Placeholders.soleField(url).isPresent() ? values.fill(url) : values.url(url);
  }
}
