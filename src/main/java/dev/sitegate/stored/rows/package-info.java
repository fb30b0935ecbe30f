/** Reads the table rows that earlier releases wrote. */
@NullMarked
package dev.sitegate.stored.rows;

import org.jspecify.annotations.NullMarked;
