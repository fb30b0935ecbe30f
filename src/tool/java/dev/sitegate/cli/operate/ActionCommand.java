package dev.sitegate.cli.operate;

import dev.sitegate.cli.UsageException;
import dev.sitegate.functions.Settings;
import dev.sitegate.operations.Receipt;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The commands that ask the app to do one thing, and print its receipt. */
public abstract class ActionCommand implements Runnable {
  @Mixin private AppOptions app;
  @Mixin private Output output;

  abstract String route();

  @Override
  public void run() {
    String route = route();
    Receipt receipt = app.client().act(route);
    output.result(receipt, List.of(receipt.message()));
  }

  /** An action whose route has the command's name. */
  abstract static class OnCustomer extends ActionCommand {
    @Spec private CommandSpec spec;

    @Parameters(paramLabel = "ID", description = "The customer's ID.")
    private String id;

    @Override
    String route() {
      return AppClient.about(spec.name(), id);
    }
  }

  @Command(
      name = "offboard",
      description = "Close a customer's site to all but its owners. It deletes no content.")
  public static final class Offboard extends OnCustomer {}

  @Command(
      name = "reopen",
      description = "Open a closed site again, and give back the access that closing took.")
  public static final class Reopen extends OnCustomer {}

  @Command(name = "cancel", description = "Take a customer out of the line, or stop its build.")
  public static final class Cancel extends OnCustomer {}

  @Command(name = "promote", description = "Move a waiting customer to the front of the line.")
  public static final class Promote extends OnCustomer {}

  @Command(name = "retry", description = "Resume a failed or cancelled build, or all that failed.")
  public static final class Retry extends ActionCommand {
    @Parameters(paramLabel = "ID", arity = "0..1", description = "The customer's ID.")
    private @Nullable String id;

    @Option(names = "--all", description = "Every failed build, up to 1,000 at a time.")
    private boolean all;

    @Override
    String route() {
      if (all == (id != null)) {
        throw new UsageException("give either a customer's ID or --all");
      }
      return id == null ? "retry?all=true" : AppClient.about("retry", id);
    }
  }

  @Command(name = "pause", description = "Start no more builds. Those at work go on.")
  public static final class Pause extends ActionCommand {
    @Override
    String route() {
      return "pause";
    }
  }

  @Command(name = "resume", description = "Start builds again after a pause.")
  public static final class Resume extends ActionCommand {
    @Override
    String route() {
      return "resume";
    }
  }

  @Command(name = "cap", description = "Change how many builds run at a time, without a restart.")
  public static final class Cap extends ActionCommand {
    @Parameters(paramLabel = "N", arity = "0..1", description = "Lowering it stops no build.")
    private @Nullable Integer cap;

    @Option(names = "--reset", description = "Go back to the app's settings.")
    private boolean reset;

    @Override
    String route() {
      if (reset == (cap != null)) {
        throw new UsageException("give either a number or --reset");
      }
      if (cap != null && (cap < 1 || cap > Settings.MAX_CAP)) {
        throw new UsageException(
            "the cap must be from 1 to " + Settings.MAX_CAP + ". To start no build, use pause");
      }
      return "cap?value=" + (reset ? "reset" : cap);
    }
  }
}
