package dev.sitegate.cli.operate;

import dev.sitegate.Durations;
import dev.sitegate.operations.RegisterRebuild;
import dev.sitegate.site.JsonApi;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** {@code sitegate register}: upkeep of the register. */
@Command(
    name = "register",
    description = "Rebuild the register from the tenant.",
    subcommands = RegisterCommand.Rebuild.class)
public final class RegisterCommand {
  @Command(
      name = "rebuild",
      description = "Enter every finished site that the register lacks. It overwrites nothing.")
  static final class Rebuild implements Callable<Integer> {
    private static final int MAX_FAULTS = 5;

    record Report(int found, int entered) {}

    @Mixin private AppOptions app;
    @Mixin private Output output;

    @Override
    public Integer call() throws InterruptedException {
      AppClient client = app.client();
      int found = 0;
      int entered = 0;
      int faults = 0;
      String after = "";
      while (after != null) {
        RegisterRebuild.Page page =
            client.post(
                "register/rebuild?after=" + JsonApi.escape(after), RegisterRebuild.Page.class);
        found += page.found();
        entered += page.entered();
        after = page.next();
        RegisterRebuild.Setback setback = page.setback();
        faults = setback == null || setback.throttled() || page.entered() > 0 ? 0 : faults + 1;
        if (setback != null) {
          waitOut(setback, faults, entered);
        } else if (after != null) {
          output.remark("Found " + found + " so far.");
        }
      }
      output.result(
          new Report(found, entered),
          List.of("Finished sites: %d. New to the register: %d.".formatted(found, entered)));
      return ExitCode.OK;
    }

    private void waitOut(RegisterRebuild.Setback setback, int faults, int entered)
        throws InterruptedException {
      if (faults == MAX_FAULTS) {
        throw new AppException(
            AppException.Kind.OUTAGE,
            "the tenant keeps failing (%s): run this again later. Entered so far: %d"
                .formatted(setback.reason(), entered));
      }
      Duration wait = Duration.ofMillis((long) Math.ceil(setback.retryAfterSeconds() * 1000));
      output.remark("Waiting " + Durations.format(wait) + ": " + setback.reason());
      Thread.sleep(wait.toMillis());
    }
  }
}
