/** Reads a template, checks it, and turns it into steps for one customer. */
@NullMarked
package dev.sitegate.site.template;

import org.jspecify.annotations.NullMarked;
