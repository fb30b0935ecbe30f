/** Runs a build's steps against Microsoft Graph. */
@NullMarked
package dev.sitegate.azure.graph;

import org.jspecify.annotations.NullMarked;
