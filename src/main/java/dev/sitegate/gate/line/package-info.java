/**
 * The {@code line} policy: an exact cap, and oldest first. {@link LineGate} claims a slot by a
 * conditional write to the {@link LineStore}, a build that ends wakes the next {@link Waiter}, and
 * {@link Sweep} mends what a crash or a lost message has left undone.
 */
@NullMarked
package dev.sitegate.gate.line;

import org.jspecify.annotations.NullMarked;
