package dev.sitegate.admission;

import java.time.Duration;

/**
 * The settings that admission obeys. All but the first two are the line's.
 *
 * @param wakeDelay between the tries of a wake-up
 * @param startGrace how long a claim is kept for a run that has not appeared
 */
public record Rules(
    int cap,
    Deferral deferral,
    Duration wakeDelay,
    Duration startGrace,
    Duration stuckAfter,
    Duration evictAfter,
    Duration keepCompleted) {}
