package dev.sitegate.sandbox.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** A person in the directory, in the shape that Graph returns. */
record User(String id, String userPrincipalName, String mail) {
  static User of(String signInName, String mail) {
    return new User(
        UUID.nameUUIDFromBytes(signInName.getBytes(UTF_8)).toString(), signInName, mail);
  }

  boolean isGuest() {
    return userPrincipalName.contains("#EXT#");
  }

  String displayName() {
    return mail.replaceFirst("@.*", "");
  }
}
