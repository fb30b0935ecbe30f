package dev.sitegate.cli.doctor;

import dev.sitegate.Finding;
import dev.sitegate.cli.operate.AppClient;
import dev.sitegate.cli.operate.AppException;
import dev.sitegate.functions.Checkup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a running app says of itself. {@code constraint} is null if its status is unknown. */
record LiveChecks(List<Finding> findings, @Nullable String constraint) {
  private static final String APP = "app";

  static LiveChecks withoutApp() {
    String reason = "no app is named";
    String fix =
        "set SITEGATE_URL, and SITEGATE_CLIENT_ID or, for an app without sign-in, SITEGATE_KEY";
    List<Finding> findings = new ArrayList<>(Checkup.unchecked(reason, fix));
    findings.add(Finding.unchecked(Constraint.CHECK, reason, fix));
    return new LiveChecks(findings, null);
  }

  static LiveChecks of(AppClient app) {
    List<Finding> findings = new ArrayList<>(checks(app));
    try {
      Constraint constraint = Constraint.of(app.status(), findings);
      findings.add(constraint.finding());
      return new LiveChecks(findings, constraint.name());
    } catch (AppException e) {
      findings.add(
          Finding.unchecked(
              Constraint.CHECK,
              "there is no status: " + e.getMessage(),
              "correct any fault, and try again"));
      return new LiveChecks(findings, null);
    }
  }

  private static List<Finding> checks(AppClient app) {
    String failure = app.api() + " sent JSON that is not SiteGate's";
    try {
      List<Finding> found = app.get("checks", Checkup.Result.class).findings();
      // Any JSON object reads as a Result.
      if (found != null && !found.isEmpty() && found.stream().allMatch(LiveChecks::isWhole)) {
        return found;
      }
    } catch (AppException e) {
      failure = String.valueOf(e.getMessage());
    }
    List<Finding> findings = new ArrayList<>();
    findings.add(
        Finding.fault(APP, failure, "check the URL, your sign-in or key, and the deployment"));
    findings.addAll(Checkup.unchecked("the app ran no checks", "correct the app's fault first"));
    return findings;
  }

  private static boolean isWhole(@Nullable Finding finding) {
    return finding != null && finding.check() != null && finding.severity() != null;
  }
}
