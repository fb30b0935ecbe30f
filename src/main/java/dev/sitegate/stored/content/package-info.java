/** Reads what earlier releases kept of a site's content. */
@NullMarked
package dev.sitegate.stored.content;

import org.jspecify.annotations.NullMarked;
