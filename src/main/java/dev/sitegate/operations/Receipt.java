package dev.sitegate.operations;

/** What an action did, in words for the operator. */
public record Receipt(String action, String message) {}
