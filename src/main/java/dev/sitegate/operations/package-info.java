/**
 * What an operator can see and do, apart from how it is asked. {@link Overview} answers questions
 * with the records that the HTTP API returns, and {@link Actions} carries out retries,
 * cancellations, promotions, pauses and changes of cap.
 */
@NullMarked
package dev.sitegate.operations;

import org.jspecify.annotations.NullMarked;
