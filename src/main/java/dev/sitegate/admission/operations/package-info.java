/** What an operator can see and do. */
@NullMarked
package dev.sitegate.admission.operations;

import org.jspecify.annotations.NullMarked;
