package dev.sitegate.cli.file;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a file as text, leaving its encoding and byte-order mark to Jackson. */
final class TextFile {
  /** What stands in for bytes that are not valid in the file's encoding. */
  static final String UNDECODABLE = "\uFFFD";

  private TextFile() {}

  static Reader open(Path path) throws IOException {
    IOContext context =
        new IOContext(
            StreamReadConstraints.defaults(),
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            new BufferRecycler(),
            ContentReference.unknown(),
            true);
    InputStream bytes = Files.newInputStream(path);
    try {
      ByteSourceJsonBootstrapper source = new ByteSourceJsonBootstrapper(context, bytes);
      source.detectEncoding();
      return new BufferedReader(source.constructReader());
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }
}
