package dev.sitegate.gate;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings that admission obeys. All but the first two are the line's.
 *
 * @param ceiling the highest that the adaptive cap may go, or null for a fixed cap
 * @param wakeDelay between the tries of a wake-up
 * @param startGrace how long a claim is kept for a run that has not appeared
 * @param unitsPerMinute the share of SharePoint's budget that starts are paced to, or null for no
 *     pacing
 */
public record GateSettings(
    int cap,
    Deferral deferral,
    @Nullable Integer ceiling,
    Duration wakeDelay,
    Duration startGrace,
    Duration stuckAfter,
    Duration evictAfter,
    Duration keepCompleted,
    @Nullable Integer unitsPerMinute) {}
