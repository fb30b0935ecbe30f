/**
 * The {@code sitegate} command line, which is not deployed. This package holds what commands share,
 * such as {@link UsageException} and {@link Terminal}, and the commands that only compute: {@code
 * template}, {@code simulate} and {@code plan}. The rest are in the subpackages.
 */
@NullMarked
package dev.sitegate.cli;

import org.jspecify.annotations.NullMarked;
