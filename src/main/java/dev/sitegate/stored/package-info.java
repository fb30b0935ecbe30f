/**
 * Reads what earlier releases stored, and gives it in today's form. Nothing here writes an old
 * format.
 */
@NullMarked
package dev.sitegate.stored;

import org.jspecify.annotations.NullMarked;
