/** Decides when a request may start a build: dedupe, the gate and deferral. */
@NullMarked
package dev.sitegate.admission;

import org.jspecify.annotations.NullMarked;
