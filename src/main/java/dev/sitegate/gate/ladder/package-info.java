/** The plain gate, which keeps nothing of its own. */
@NullMarked
package dev.sitegate.gate.ladder;

import org.jspecify.annotations.NullMarked;
