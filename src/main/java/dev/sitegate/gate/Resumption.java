package dev.sitegate.gate;

import java.time.Instant;
import java.util.List;

/**
 * Where a build stood when it gave up its slot to wait for the tenant. It passes from that run's
 * progress to the next run's input. Without it, the next run only takes longer.
 *
 * @param step the name of the step that waits
 * @param since when that step first had to
 * @param stepsDone how many steps of the plan came before it
 * @param digest of those steps, since a message or a deployment may change the next run's plan
 * @param warnings of those steps
 */
public record Resumption(
    String step,
    String reason,
    Instant since,
    int stepsDone,
    String digest,
    List<String> warnings) {}
