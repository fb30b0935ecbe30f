/**
 * A site's whole life: one lasting record for each customer, of what its messages have asked for
 * and what its builds have applied, and the plan that takes the site from the one to the other.
 */
@NullMarked
package dev.sitegate.customer;

import org.jspecify.annotations.NullMarked;
