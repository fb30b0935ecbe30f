package dev.sitegate.sandbox.tenant;

import java.util.List;

/**
 * One site and its group, with people as addresses.
 *
 * @param folders paths that begin with the library, such as {@code Documents/Contracts}
 * @param finished whether the group has SiteGate's marker
 */
public record SiteReport(
    String url,
    String displayName,
    String visibility,
    List<String> owners,
    List<String> members,
    List<String> lists,
    List<String> folders,
    List<String> pages,
    boolean finished) {}
