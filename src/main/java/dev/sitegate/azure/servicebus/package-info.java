/** Service Bus: the message in hand, its clones, and the rejected queue. */
@NullMarked
package dev.sitegate.azure.servicebus;

import org.jspecify.annotations.NullMarked;
