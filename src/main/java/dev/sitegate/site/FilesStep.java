package dev.sitegate.site;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.site.ContentStep.UploadFiles;
import dev.sitegate.site.engine.Declared;
import dev.sitegate.site.engine.ResourceKey;
import dev.sitegate.site.engine.ResourceKey.Kind;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The starter files in one folder. They are seeded once. */
interface FilesStep extends DriveItemsStep<UploadFiles.File> {
  List<UploadFiles.File> files();

  @Override
  default List<UploadFiles.File> things() {
    return files();
  }

  @Override
  default String name() {
    return "files in " + parent();
  }

  @Override
  default Declared declare(UploadFiles.File file) {
    String content =
        file.stored() == null ? Declared.digest(file.base64()) : file.stored().sha256();
    return new Declared(
        new ResourceKey(Kind.FILE, parent().toString(), file.name()),
        Map.of(),
        Map.of(Declared.CONTENT, content),
        List.of(parent().key()));
  }

  @Override
  default Optional<String> create(UploadFiles.File file, StepContext context) {
    // Without the parameter, a file saved since the listing would be lost.
    String path =
        Folder.below(context.itemPath(parent()), file.name())
            + "/content?"
            + Folder.ON_CONFLICT
            + "=fail";
    return context.create(() -> upload(context, path, file));
  }

  /** Graph takes up to 250 MB in one request, which leaves the whole file or nothing. */
  private static JsonNode upload(StepContext context, String path, UploadFiles.File file) {
    if (file.stored() != null) {
      return context.graph().upload(path, context.content(file.stored()));
    }
    // Latin-1 gives back every byte as it was, and the first release put binary files here.
    String bytes = new String(Base64.getDecoder().decode(file.base64()), ISO_8859_1);
    String url = new String(requireNonNull(context.site().url()).getBytes(UTF_8), ISO_8859_1);
    return context.graph().upload(path, SiteUrl.fill(bytes, url).getBytes(ISO_8859_1));
  }
}
