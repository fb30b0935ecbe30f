package dev.sitegate.site.engine;

/** What becomes of something that is there, and is not wanted. */
public enum Unwanted {
  /** It stays, whoever put it there. */
  SPARE,
  /** It goes if SiteGate put it there, and is reported otherwise. */
  REPORT,
  /** It goes, whoever put it there, and comes back once it is no longer to be taken. */
  TAKE,
  /** It goes for good, whoever put it there. */
  EVICT
}
