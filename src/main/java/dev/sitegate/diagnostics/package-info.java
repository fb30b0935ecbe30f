/**
 * What {@code sitegate trial} and the app say to each other: the trial's made-up customer, what
 * became of each step of its build, and what was seen of each assumption.
 */
@NullMarked
package dev.sitegate.diagnostics;

import org.jspecify.annotations.NullMarked;
