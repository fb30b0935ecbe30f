/** The {@code line} policy: slots claimed by conditional writes, and a line of who waits. */
@NullMarked
package dev.sitegate.admission.line;

import org.jspecify.annotations.NullMarked;
