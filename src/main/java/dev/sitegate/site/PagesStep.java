package dev.sitegate.site;

import com.google.common.collect.ImmutableMap;
import dev.sitegate.site.ContentStep.PublishPages;
import dev.sitegate.site.engine.Declared;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Pages of plain text. */
interface PagesStep extends PageHandler<PublishPages.Page> {
  List<PublishPages.Page> pages();

  @Override
  default List<PublishPages.Page> things() {
    return pages();
  }

  @Override
  default String name() {
    return "pages";
  }

  @Override
  default Cost cost() {
    return costOfOne().times(pages().size());
  }

  @Override
  default List<Permission> permissions() {
    return List.of(Permission.CONTENT);
  }

  @Override
  default Declared declare(PublishPages.Page page) {
    return PageHandler.declare(page.fileName(), page.title(), page.html(), List.of());
  }

  @Override
  default Optional<String> create(PublishPages.Page page, StepContext context) {
    return DraftPages.findOrCreate(context, page.fileName(), () -> definition(page))
        .map(draft -> DraftPages.publishLater(context, draft));
  }

  private static Object definition(PublishPages.Page page) {
    Object text =
        ImmutableMap.of("@odata.type", "#microsoft.graph.textWebPart", "innerHtml", page.html());
    Object column = Map.of("id", "1", "webparts", List.of(text));
    Object section = Map.of("id", "1", "layout", "oneColumn", "columns", List.of(column));
    return DraftPages.definition(
        page.fileName(), page.title(), Map.of("horizontalSections", List.of(section)));
  }
}
