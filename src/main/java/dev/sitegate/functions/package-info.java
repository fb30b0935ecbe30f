/** The triggers, the settings, and the one place that wires SiteGate together. */
@NullMarked
package dev.sitegate.functions;

import org.jspecify.annotations.NullMarked;
