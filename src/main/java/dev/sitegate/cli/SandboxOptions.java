package dev.sitegate.cli;

import dev.sitegate.admission.Policy;
import dev.sitegate.functions.Setting;
import dev.sitegate.functions.Settings;
import dev.sitegate.sandbox.Fault;
import dev.sitegate.sandbox.Sandbox;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that starts a sandbox. */
final class SandboxOptions {
  static final Duration MINUTE = Duration.ofSeconds(1);

  @Option(
      names = "--cap",
      paramLabel = "N",
      description = "Builds at a time. Default: ${DEFAULT-VALUE}.")
  int cap = Integer.parseInt(Setting.SITEGATE_MAX_CONCURRENT.defaultValue());

  @Option(
      names = "--policy",
      paramLabel = "P",
      description = "${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
  Policy policy = Policy.valueOf(Setting.SITEGATE_POLICY.defaultValue().toUpperCase(Locale.ROOT));

  @Option(
      names = "--fault",
      paramLabel = "F",
      split = ",",
      description = "Make trouble: ${COMPLETION-CANDIDATES}. May be repeated.")
  Set<Fault> faults = EnumSet.noneOf(Fault.class);

  @Mixin TemplateOption template;

  Sandbox.Options toOptions() {
    UsageException.checkRange("--cap", cap, Settings.MAX_CAP);
    return new Sandbox.Options(
        MINUTE,
        faults,
        Map.of(
            Setting.SITEGATE_TEMPLATES,
            template.checkedSetting(),
            Setting.SITEGATE_MAX_CONCURRENT,
            "" + cap,
            Setting.SITEGATE_POLICY,
            policy.toString()));
  }
}
