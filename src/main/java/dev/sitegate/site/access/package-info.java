/**
 * Who can open a site: its group's people, its restricted places, sharing and the lock. The steps
 * say what is wanted, and each handler reads and writes one kind of collection for the engine.
 */
@NullMarked
package dev.sitegate.site.access;

import org.jspecify.annotations.NullMarked;
