package dev.sitegate.site;

import dev.sitegate.site.engine.ResourceKey;
import dev.sitegate.site.engine.ResourceKey.Kind;

/** The columns of one list. Those that it inherits come first. */
interface ListColumnsStep extends ColumnsStep {
  ListName list();

  int inherited();

  @Override
  default String name() {
    return "columns of " + list();
  }

  @Override
  default Cost cost() {
    return inherited() == columns().size() && !list().namesDefaultLibrary()
        ? Cost.NONE
        : carefulCost();
  }

  @Override
  default Cost carefulCost() {
    return list()
        .costToFind()
        .plus(Cost.LISTING)
        .plus(Columns.costToLookUp(columns().stream().skip(inherited()).toList()))
        .andWrites(columns().size() - inherited());
  }

  @Override
  default Cost costOf(ContentChange part) {
    return part.born().contains(list().key())
        ? carefulCost()
        : carefulCost().andWrites(part.writes() - columns().size() + inherited());
  }

  @Override
  default String ownerPath(StepContext context) {
    return context.listPath(list());
  }

  @Override
  default ResourceKey keyOf(Column column) {
    return new ResourceKey(Kind.COLUMN, list().name(), column.name());
  }

  @Override
  default boolean comesWithItsPlace(Column column, StepContext context) {
    return inherited() == columns().size() && context.hasMade(list());
  }
}
