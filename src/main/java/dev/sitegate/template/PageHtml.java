package dev.sitegate.template;

import com.google.common.escape.Escaper;
import com.google.common.html.HtmlEscapers;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.swing.text.html.HTML;

/** Writes a page's lines as HTML. Markup is read before values go in, so a value never is any. */
final class PageHtml {
  private static final Escaper HTML = HtmlEscapers.htmlEscaper();
  private static final Pattern LINK =
      Pattern.compile(
          "\\[([^\\[\\]]++)]\\(((?:https://|mailto:|(?=\\{\\{ *(?i:siteUrl) *}}))[^()]++)\\)");

  private PageHtml() {}

  static String of(List<String> text, Values values) {
    StringBuilder html = new StringBuilder();
    text.stream()
        .flatMap(String::lines)
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .forEach(line -> html.append(block(line, values)));
    return html.toString().replace("</ul><ul>", "");
  }

  private static String block(String line, Values values) {
    // The page's title is its only first-level heading.
    if (line.startsWith("# ")) {
      return "<h2>" + inline(line.substring(2), values) + "</h2>";
    } else if (line.startsWith("## ")) {
      return "<h3>" + inline(line.substring(3), values) + "</h3>";
    } else if (line.startsWith("- ")) {
      return "<ul><li>" + inline(line.substring(2), values) + "</li></ul>";
    }
    return "<p>" + inline(line, values) + "</p>";
  }

  private static String inline(String text, Values values) {
    StringBuilder html = new StringBuilder();
    Matcher link = LINK.matcher(text);
    int from = 0;
    for (; link.find(); from = link.end()) {
      html.append(HTML.escape(values.fill(text.substring(from, link.start()))))
          .append("<a href=\"")
          .append(HTML.escape(values.url(link.group(2))))
          .append("\">")
          .append(HTML.escape(values.fill(link.group(1))))
          .append("</a>");
    }
    return html.append(HTML.escape(values.fill(text.substring(from)))).toString();
  }
}
