package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.sitegate.site.engine.Declared;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A step that puts a template's content into the site. Its text holds no placeholder any more.
 *
 * <p>The records here are public under these names, so they stay. All that each does is in the
 * interface that it implements. A new kind of step is a record in a file of its own.
 */
public interface ContentStep extends Step {
  /** Its resources, as they are wanted. */
  List<Declared> declared();

  /** What part of it takes, in a site that is in use. */
  Cost costOf(ContentChange part);

  record CreateColumns(List<Column> columns) implements SiteColumnsStep {}

  /**
   * A content type and its columns.
   *
   * @param continued whether an earlier step has dealt with the type and its first columns
   */
  record CreateContentType(
      String type,
      @Nullable String description,
      boolean document,
      List<String> columns,
      boolean continued)
      implements ContentTypeStep {}

  /** Lists and libraries, all of which are to be {@code restricted} or none. */
  record CreateLists(
      List<NewList> lists, @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean restricted)
      implements ListsStep {
    public CreateLists(List<NewList> lists) {
      this(lists, false);
    }

    /** It is born with its {@code columns}. */
    public record NewList(
        ListName list,
        @Nullable String description,
        boolean contentTypes,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Column> columns) {
      public NewList(ListName list, @Nullable String description, boolean contentTypes) {
        this(list, description, contentTypes, List.of());
      }
    }
  }

  record AddContentTypes(ListName list, List<String> types) implements ListContentTypesStep {}

  /**
   * Columns of one list.
   *
   * @param inherited how many of them a new list is born with, or gets from its content types
   */
  record AddColumns(ListName list, List<Column> columns, int inherited)
      implements ListColumnsStep {}

  /** Folders, all of which are to be {@code restricted} or none. */
  record CreateFolders(
      Folder parent,
      List<String> folders,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean restricted)
      implements FoldersStep {
    public CreateFolders(Folder parent, List<String> folders) {
      this(parent, folders, false);
    }
  }

  record UploadFiles(Folder parent, List<File> files) implements FilesStep {
    /**
     * A file, with one of two kinds of content.
     *
     * @param base64 a template's own text, or any file in a plan of the first release
     */
    public record File(String name, String base64, @Nullable StoredFile stored) {
      public File(String name, String base64) {
        this(name, base64, null);
      }

      public File(String name, StoredFile stored) {
        this(name, "", stored);
      }
    }
  }

  record AddItems(ListName list, List<Item> items) implements ItemsStep {
    /**
     * The key goes in {@link Column#ITEM_KEY}. A value is a String, a Double, a Boolean, a List of
     * choices or the Map of a link.
     */
    public record Item(
        String key,
        Map<String, Object> values,
        @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
            Map<String, Lookup> lookups) {
      public Item(String key, Map<String, Object> values) {
        this(key, values, Map.of());
      }
    }

    /** A starter item of another list, as the value of a lookup column. */
    public record Lookup(ListName list, String key, String title) {}
  }

  record PublishPages(List<Page> pages) implements PagesStep {
    public record Page(String fileName, String title, String html) {}
  }
}
