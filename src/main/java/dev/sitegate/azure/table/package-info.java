/** Table Storage: where the line is kept. */
@NullMarked
package dev.sitegate.azure.table;

import org.jspecify.annotations.NullMarked;
