/**
 * The top of the command line. {@link Main} names every command, and those that draw on several of
 * them live here: {@code demo}, {@code sandbox} and {@code publish}. No other package depends on
 * this one.
 */
@NullMarked
package dev.sitegate.cli.commands;

import org.jspecify.annotations.NullMarked;
