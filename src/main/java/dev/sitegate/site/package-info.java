/** The steps that build a site, and the templates that a message can name. */
@NullMarked
package dev.sitegate.site;

import org.jspecify.annotations.NullMarked;
