/** Durable Functions: the client that admission uses, and the orchestration of one build. */
@NullMarked
package dev.sitegate.azure.durable;

import org.jspecify.annotations.NullMarked;
