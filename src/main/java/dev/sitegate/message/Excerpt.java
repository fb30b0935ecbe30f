package dev.sitegate.message;

/** Cuts users' text to the room that there is for it. */
public final class Excerpt {
  private Excerpt() {}

  /** Cuts between characters, never through one, and marks the cut with dots. */
  public static String of(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 3)) + "...";
  }
}
