/** Reads a model site, of which the command line makes a template. Nothing here writes. */
@NullMarked
package dev.sitegate.site.export;

import org.jspecify.annotations.NullMarked;
