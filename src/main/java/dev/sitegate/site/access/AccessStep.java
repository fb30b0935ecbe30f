package dev.sitegate.site.access;

import dev.sitegate.site.Step;

/**
 * A step that makes access match what is wanted. Every build has them, whatever the template
 * gained.
 */
public interface AccessStep extends Step {}
