/**
 * Makes a collection of resources match what is wanted. {@link Comparison} chooses from three
 * things: what is wanted, what the {@link Inventory} says was last applied, and what a {@link
 * ResourceHandler} observes. {@link Reconciler} carries the choice out.
 */
@NullMarked
package dev.sitegate.site.engine;

import org.jspecify.annotations.NullMarked;
