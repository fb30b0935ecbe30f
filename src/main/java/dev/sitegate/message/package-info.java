/**
 * A customer's request and ID. {@link RequestParser} reads a message body into a {@link
 * CustomerRequest}, or says why it can never succeed. {@link CustomerId} gives the instance ID and
 * the table key that keep one customer to one site. This package depends on no other of SiteGate's.
 */
@NullMarked
package dev.sitegate.message;

import org.jspecify.annotations.NullMarked;
