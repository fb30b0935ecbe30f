package dev.sitegate.template;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Where a template and its starter files are. */
@FunctionalInterface
public interface TemplateFolder {
  String OUTSIDE = "is outside the template's folder";

  /** The project's {@code templates/}, which is packaged with the app. */
  TemplateFolder BUILT_IN =
      path -> {
        InputStream file = TemplateFolder.class.getResourceAsStream("/templates/" + path);
        if (file == null) {
          throw new NoSuchFileException(path);
        }
        return file;
      };

  /** Opens a file by its relative path. */
  InputStream open(String path) throws IOException;

  /** A folder on disk. No link leads out of it. */
  static TemplateFolder at(Path folder) {
    return path -> {
      Path file = folder.resolve(path).toRealPath();
      if (!file.startsWith(folder.toRealPath())) {
        throw new FileSystemException(path, null, OUTSIDE);
      }
      if (!Files.isRegularFile(file)) {
        throw new FileSystemException(path, null, "is not a file");
      }
      return Files.newInputStream(file);
    };
  }
}
