package dev.sitegate.sandbox.tenant;

import java.util.List;

/** A group in the directory that is none of SiteGate's, in the shape that Graph returns. */
public record OtherGroup(String id, List<String> groupTypes, boolean securityEnabled) {
  /** SharePoint has a form of login for each kind, and none for a mailing list. */
  boolean hasLogin(String login) {
    return (securityEnabled && login.equals(Principal.SECURITY_GROUP + id))
        || (groupTypes.contains("Unified") && login.equals(Principal.GROUP + id));
  }
}
