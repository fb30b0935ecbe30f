/** A customer's request and ID, and how they are read from a message. */
@NullMarked
package dev.sitegate.customer;

import org.jspecify.annotations.NullMarked;
