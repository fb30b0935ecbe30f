package dev.sitegate.diagnostics;

import java.util.Map;

/**
 * What a trial has to know of a deployed template, which the command line may never have seen.
 *
 * @param fields a made-up value for each that a message needs to get the most that it declares
 */
public record TrialTemplate(Map<String, String> fields) {}
