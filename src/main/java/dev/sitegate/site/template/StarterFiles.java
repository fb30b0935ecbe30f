package dev.sitegate.site.template;

import static dev.sitegate.site.template.Node.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Reads and checks a template's starter files, once, and keeps them for every plan. */
final class StarterFiles {
  // They travel in the plan, which Durable reads again at every step of a build.
  private static final int MAX_TOTAL_BYTES = 1024 * 1024;

  private final TemplateFolder folder;
  private final Map<String, String> base64BySource = new HashMap<>();
  private int total;

  StarterFiles(Node template, TemplateFolder folder) {
    this.folder = folder;
    template.each("libraries").forEach(library -> library.each("files").forEach(this::check));
  }

  String base64(Definition.File file, Values values) {
    return file.text() == null
        ? requireNonNull(base64BySource.get(file.source()))
        : Base64.getEncoder().encodeToString(values.fill(file.text()).getBytes(UTF_8));
  }

  private void check(Node file) {
    Node source = file.get("source");
    if (file.json().isObject() && source.isPresent() == file.get("text").isPresent()) {
      file.report("give either source or text");
    }
    if (!file.get("path").text().strip().matches("(?is).*\\.(txt|md)")) {
      Placeholders.forbid(file.get("text"), "outside .txt and .md, a value could act as code");
    }
    Placeholders.forbid(source, "every customer gets the same file");
    source.ifText(path -> read(source));
  }

  private void read(Node source) {
    try (InputStream file = folder.open(inside(source.text()))) {
      byte[] bytes = file.readNBytes(MAX_TOTAL_BYTES - total + 1);
      if (total + bytes.length > MAX_TOTAL_BYTES) {
        source.report("takes the starter files over 1 MB in all: link to it from a page instead");
        return;
      }
      total += bytes.length;
      base64BySource.put(source.text(), Base64.getEncoder().encodeToString(bytes));
    } catch (NoSuchFileException | InvalidPathException e) {
      source.report(quote(source.text()) + " is not in the template's folder");
    } catch (IOException e) {
      String reason = e instanceof FileSystemException known ? known.getReason() : null;
      source.report(quote(source.text()) + " " + requireNonNullElse(reason, "cannot be read"));
    }
  }

  /** The path without dots or backslashes, which a jar would not understand. */
  private static String inside(String source) throws FileSystemException {
    String path = source.replace('\\', '/');
    boolean outside = path.matches("(?s)(/|[A-Za-z]:).*");
    Deque<String> names = new ArrayDeque<>();
    for (String name : NameRules.PATH.split(path)) {
      if (name.equals("..")) {
        outside |= names.pollLast() == null;
      } else if (!name.equals(".")) {
        names.add(name);
      }
    }
    if (outside) {
      throw new FileSystemException(source, null, TemplateFolder.OUTSIDE);
    }
    return String.join("/", names);
  }
}
