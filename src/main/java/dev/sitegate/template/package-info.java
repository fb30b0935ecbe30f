/**
 * Turns a template's file into steps. {@link Template} parses it, holds it to the schema and to the
 * rules that a schema cannot express, and plans it with one customer's values.
 */
@NullMarked
package dev.sitegate.template;

import org.jspecify.annotations.NullMarked;
