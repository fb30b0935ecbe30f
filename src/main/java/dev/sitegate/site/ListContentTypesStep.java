package dev.sitegate.site;

import dev.sitegate.site.engine.ContentInventory;
import dev.sitegate.site.engine.Declared;
import dev.sitegate.site.engine.Observed;
import dev.sitegate.site.engine.ResourceKey;
import dev.sitegate.site.engine.ResourceKey.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A list's copies of the site's content types, which bring their columns with them. */
interface ListContentTypesStep extends ContentHandler<String> {
  ListName list();

  List<String> types();

  @Override
  default List<String> things() {
    return types();
  }

  @Override
  default String name() {
    return "content types of " + list();
  }

  @Override
  default Cost cost() {
    return list().costToFind().plus(Cost.LISTING.times(2)).andWrites(types().size());
  }

  @Override
  default List<Permission> permissions() {
    return List.of(Permission.STRUCTURE);
  }

  @Override
  default Declared declare(String type) {
    return new Declared(
        new ResourceKey(Kind.LIST_TYPE, list().name(), type),
        Map.of(),
        Map.of(),
        List.of(list().key(), ResourceKey.of(Kind.CONTENT_TYPE, type)));
  }

  @Override
  default List<Observed> read(StepContext context) {
    return context.listing(context.listPath(list()) + "/contentTypes").stream()
        .map(it -> Observed.of(it, "name"))
        .toList();
  }

  /** A copy's ID begins with its source's, whatever people have renamed it to. */
  @Override
  default Optional<Observed> find(
      String type,
      Optional<ContentInventory.Entry> applied,
      List<Observed> all,
      StepContext context) {
    return ContentHandler.super
        .find(type, applied, all, context)
        .or(
            () ->
                all.stream()
                    .filter(copy -> copy.id().startsWith(sourceId(type, context)))
                    .findFirst());
  }

  @Override
  default Optional<String> create(String type, StepContext context) {
    Object copy =
        Map.of(
            "contentType",
            context.graph().url(context.sitePath() + "/contentTypes/" + sourceId(type, context)));
    return context.create(
        () -> context.graph().post(context.listPath(list()) + "/contentTypes/addCopy", copy));
  }

  private static String sourceId(String type, StepContext context) {
    String known =
        context
            .content()
            .find(ResourceKey.of(Kind.CONTENT_TYPE, type))
            .map(ContentInventory.Entry::id)
            .orElse("");
    return context.listing(context.sitePath() + "/contentTypes").stream()
        .map(it -> Observed.of(it, "name"))
        .filter(it -> it.id().equals(known) || it.name().equalsIgnoreCase(type))
        .findFirst()
        .orElseThrow(() -> TenantException.notYet("the content type " + type))
        .id();
  }
}
