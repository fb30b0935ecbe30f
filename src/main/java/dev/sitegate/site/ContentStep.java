package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A step that puts a template's content into the site. Its text holds no placeholder any more. */
@JsonSubTypes({
  @JsonSubTypes.Type(value = ContentStep.CreateColumns.class, name = "columns"),
  @JsonSubTypes.Type(value = ContentStep.CreateContentType.class, name = "contentType"),
  @JsonSubTypes.Type(value = ContentStep.CreateLists.class, name = "lists"),
  @JsonSubTypes.Type(value = ContentStep.AddContentTypes.class, name = "listContentTypes"),
  @JsonSubTypes.Type(value = ContentStep.AddColumns.class, name = "listColumns"),
  @JsonSubTypes.Type(value = ContentStep.CreateFolders.class, name = "folders"),
  @JsonSubTypes.Type(value = ContentStep.UploadFiles.class, name = "files"),
  @JsonSubTypes.Type(value = ContentStep.AddItems.class, name = "items"),
  @JsonSubTypes.Type(value = ContentStep.PublishPages.class, name = "pages")
})
public sealed interface ContentStep extends Step {
  /** Creates the site columns that the site lacks. */
  record CreateColumns(List<Column> columns) implements ContentStep {
    @Override
    public String name() {
      return "columns";
    }

    @Override
    public Cost cost() {
      return Cost.LISTING.andWrites(columns.size());
    }
  }

  /**
   * Creates a content type, and links to it the site columns that it lacks.
   *
   * @param continued whether an earlier step has dealt with the type and its first columns
   */
  record CreateContentType(
      String type,
      @Nullable String description,
      boolean document,
      List<String> columns,
      boolean continued)
      implements ContentStep {
    @Override
    public String name() {
      return "content type " + type;
    }

    @Override
    public Cost cost() {
      return Cost.LISTING
          .times(columns.isEmpty() ? 1 : 3)
          .andWrites(columns.size() + (continued ? 0 : 1));
    }
  }

  /** Creates the lists and libraries that the site lacks. */
  record CreateLists(List<NewList> lists) implements ContentStep {
    public record NewList(ListName list, @Nullable String description, boolean contentTypes) {}

    @Override
    public String name() {
      return "lists";
    }

    @Override
    public Cost cost() {
      return Cost.LISTING.andWrites(lists.size());
    }
  }

  /** Copies the site's content types to a list, and their columns with them. */
  record AddContentTypes(ListName list, List<String> types) implements ContentStep {
    @Override
    public String name() {
      return "content types of " + list;
    }

    @Override
    public Cost cost() {
      return list.costToFind().plus(Cost.LISTING.times(2)).andWrites(types.size());
    }
  }

  /**
   * Creates the columns that a list lacks.
   *
   * @param inherited how many of them a fresh list gets from its content types
   */
  record AddColumns(ListName list, List<Column> columns, int inherited) implements ContentStep {
    @Override
    public String name() {
      return "columns of " + list;
    }

    @Override
    public Cost cost() {
      return list.costToFind().plus(Cost.LISTING).andWrites(columns.size() - inherited);
    }
  }

  /** Creates the folders that one folder lacks. */
  record CreateFolders(Folder parent, List<String> folders) implements ContentStep {
    @Override
    public String name() {
      return "folders in " + parent;
    }

    @Override
    public Cost cost() {
      return parent.costToList().andWrites(folders.size());
    }
  }

  /** Uploads the files that one folder lacks. */
  record UploadFiles(Folder parent, List<File> files) implements ContentStep {
    /** The content is in the plan, so that a deployment cannot take it from a running build. */
    public record File(String name, String base64) {}

    @Override
    public String name() {
      return "files in " + parent;
    }

    @Override
    public Cost cost() {
      return parent.costToList().andWrites(files.size());
    }
  }

  /** Adds the starter items that a list lacks. */
  record AddItems(ListName list, List<Item> items) implements ContentStep {
    /** The key goes in {@link Column#ITEM_KEY}. A value is a String, a Double or a Boolean. */
    public record Item(String key, Map<String, Object> values) {}

    @Override
    public String name() {
      return "items in " + list;
    }

    @Override
    public Cost cost() {
      return list.costToFind().plus(Cost.LISTING.times(2)).andWrites(items.size());
    }
  }

  /** Creates the pages that the site lacks, and publishes those that no person has touched. */
  record PublishPages(List<Page> pages) implements ContentStep {
    public record Page(String fileName, String title, String html) {}

    @Override
    public String name() {
      return "pages";
    }

    @Override
    public Cost cost() {
      return Cost.LISTING.andWrites(2 * pages.size());
    }
  }
}
