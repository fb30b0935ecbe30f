package dev.sitegate.operations;

import dev.sitegate.gate.Ending;
import java.util.List;

/** A stretch of the failures that nobody has seen to. {@code total} counts them all. */
public record FailurePage(int total, List<Ending> failures) {}
