package dev.sitegate.site.engine;

/**
 * One thing in a collection, as it is wanted or observed. Its key stands beside it.
 *
 * @param value all that is compared, such as a permission level
 * @param label what people call it
 */
public record Resource(String value, String label) {}
