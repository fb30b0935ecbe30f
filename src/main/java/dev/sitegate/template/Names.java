package dev.sitegate.template;

import com.google.common.collect.Maps;
import dev.sitegate.site.engine.ResourceKey;
import dev.sitegate.site.engine.ResourceKey.Kind;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a plan's resources may have been called before.
 *
 * @param filled each name with a placeholder, as the template writes it and as this plan has it
 * @param renamedFrom as the template writes it, and as this plan would have it
 */
public record Names(SortedMap<String, String> filled, Map<ResourceKey, Former> renamedFrom) {
  record Former(String written, String filled) {}

  /** The names that it may have had, given what {@link #filled} was in an earlier plan. */
  public Stream<String> formerly(ResourceKey key, Map<String, String> filledThen) {
    UnaryOperator<String> asName =
        key.kind() == Kind.PAGE ? NameRules::pageFile : UnaryOperator.identity();
    Stream<String> withOldValues =
        Maps.filterValues(filled, it -> asName.apply(it).equals(key.name())).keySet().stream()
            .map(filledThen::get);
    Stream<String> renamed =
        Stream.ofNullable(renamedFrom.get(key))
            .flatMap(it -> Stream.of(filledThen.get(it.written), it.filled));
    return Stream.concat(withOldValues, renamed).filter(Objects::nonNull).map(asName);
  }
}
