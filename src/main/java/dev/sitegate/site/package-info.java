/** Templates, and the steps that turn one into a site. */
@NullMarked
package dev.sitegate.site;

import org.jspecify.annotations.NullMarked;
