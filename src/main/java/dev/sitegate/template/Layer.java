package dev.sitegate.template;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file of a template: the template itself, or one that it {@code extends}.
 *
 * @param file null for the template itself
 */
record Layer(@Nullable String file, TemplateFolder folder, Node top) {
  private static final String KEY = "extends";
  private static final int MAX_BYTES = 256 * 1024;
  private static final int MAX_LAYERS = 8;
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");

  /**
   * The template and then its bases. Throws {@link InvalidTemplateException} if one is unusable.
   */
  static List<Layer> chain(InputStream content, TemplateFolder folder, String fileName)
      throws IOException {
    List<Layer> layers = new ArrayList<>(List.of(new Layer(null, folder, parse(content))));
    List<String> names = new ArrayList<>(List.of(fileName));
    for (Layer last = layers.get(0); last.top.get(KEY).isPresent(); ) {
      String name = last.baseName();
      TemplateFolder from = last.folder;
      boolean seen = false;
      for (int i = 0; i < layers.size(); i++) {
        seen |= names.get(i).equals(name) && layers.get(i).folder.equals(from);
      }
      // A firm's own standard.json may extend the built-in one whose place it takes.
      boolean own = seen && names.get(names.size() - 1).equals(name);
      names.add(name);
      if (seen && (!own || from.equals(TemplateFolder.BUILT_IN) || !isBuiltIn(name))) {
        throw last.refusal("goes round in a circle: " + String.join(" extends ", names));
      }
      if (layers.size() == MAX_LAYERS) {
        throw last.refusal("makes a chain of over %d templates: merge some".formatted(MAX_LAYERS));
      }
      last = last.base(own ? TemplateFolder.BUILT_IN : from, name);
      layers.add(last);
    }
    return layers;
  }

  /** What has been reported of this file alone. */
  Stream<Problem> problems() {
    return top.problems().stream().map(problem -> problem.in(file));
  }

  private String baseName() {
    Node key = top.get(KEY);
    String name = key.text().strip().toLowerCase(Locale.ROOT).replaceFirst("\\.json$", "");
    if (!key.json().isTextual() || !NAME.matcher(name).matches()) {
      throw refusal("give the name of one template in the same folder, such as \"standard\"");
    }
    return name + ".json";
  }

  private Layer base(TemplateFolder from, String name) {
    try {
      Node base = parse(from.open(name));
      if (!base.json().isObject()) {
        throw new InvalidTemplateException("a template is a JSON object: the smallest is {}");
      }
      return new Layer(name, from, base);
    } catch (InvalidTemplateException e) {
      throw new InvalidTemplateException(e.problems().stream().map(it -> it.in(name)).toList());
    } catch (NoSuchFileException e) {
      if (from.equals(TemplateFolder.BUILT_IN)) {
        throw refusal(name + " is neither in the template's folder nor built in");
      }
      return base(TemplateFolder.BUILT_IN, name);
    } catch (IOException e) {
      throw refusal(name + " " + StarterFiles.whyUnreadable(e));
    }
  }

  private static boolean isBuiltIn(String name) {
    try {
      TemplateFolder.BUILT_IN.open(name).close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private InvalidTemplateException refusal(String message) {
    return new InvalidTemplateException(List.of(new Problem("$." + KEY, message, file)));
  }

  private static Node parse(InputStream file) throws IOException {
    try (file) {
      byte[] bytes = file.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new InvalidTemplateException("the file is over 256 KB: declare less in it");
      }
      return TemplateParser.parse(bytes);
    }
  }
}
