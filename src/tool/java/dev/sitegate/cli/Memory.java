package dev.sitegate.cli;

/** What to tell someone whose command ran out of heap. */
public final class Memory {
  private Memory() {}

  public static String ranOut() {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    return "Java ran out of its %d MB of memory: give it more, as with JAVA_TOOL_OPTIONS=-Xmx%dm"
        .formatted(megabytes, Math.max(512, 2 * megabytes));
  }
}
