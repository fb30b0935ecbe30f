package dev.sitegate.template;

import java.util.List;

/** A template with at least one problem. The message is the first. */
public final class InvalidTemplateException extends RuntimeException {
  private final transient List<Problem> problems;

  InvalidTemplateException(List<Problem> problems) {
    super(problems.get(0).toString());
    this.problems = List.copyOf(problems);
  }

  /** A problem with the file as a whole. */
  InvalidTemplateException(String message) {
    this(List.of(new Problem("$", message)));
  }

  public List<Problem> problems() {
    return problems;
  }
}
