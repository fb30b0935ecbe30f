package dev.sitegate.site;

/** What a person is to a site's group. */
public enum Role {
  OWNER,
  MEMBER;

  /** The message's property that lists such people. */
  public String plural() {
    return this == OWNER ? "owners" : "members";
  }
}
