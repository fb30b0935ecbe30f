package dev.sitegate.admission;

/** The settings that admission obeys. */
public record Rules(int cap, Deferral deferral) {}
