/**
 * Decides when a request may start a build. {@link Admission} parses a message, drops a duplicate
 * and asks the {@link Gate}, then starts the build or defers the message. {@link Ladder} is the
 * gate that needs no storage. Azure is behind {@link Delivery} and {@link Builds}.
 */
@NullMarked
package dev.sitegate.gate;

import org.jspecify.annotations.NullMarked;
