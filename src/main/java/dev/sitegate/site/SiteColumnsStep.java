package dev.sitegate.site;

import dev.sitegate.site.engine.ResourceKey;
import dev.sitegate.site.engine.ResourceKey.Kind;

/** Site columns. */
interface SiteColumnsStep extends ColumnsStep {
  @Override
  default String name() {
    return "columns";
  }

  @Override
  default Cost cost() {
    return Columns.costToLookUp(columns()).andWrites(columns().size());
  }

  @Override
  default Cost carefulCost() {
    return Cost.LISTING.plus(cost());
  }

  @Override
  default String ownerPath(StepContext context) {
    return context.sitePath();
  }

  @Override
  default ResourceKey keyOf(Column column) {
    return ResourceKey.of(Kind.SITE_COLUMN, column.name());
  }

  @Override
  default boolean startsEmpty(StepContext context) {
    return context.site().untouched();
  }
}
