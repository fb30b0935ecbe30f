package dev.sitegate.diagnostics;

import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** The made-up customer of one trial. Its ID is what marks it, and so its group, as a trial's. */
public final class TrialCustomer {
  public static final String TEMPLATE = "sitegate-trial";
  private static final String PREFIX = "sitegate-trial-";
  private static final Pattern ID = Pattern.compile(PREFIX + "[0-9a-f]{8}");

  private TrialCustomer() {}

  /** With no {@code owners}, the app's default owners apply. */
  public static CustomerRequest request(RandomGenerator random, List<String> owners) {
    return request(random, owners, TEMPLATE, Map.of());
  }

  /** The same, for a template other than the trial's own. */
  public static CustomerRequest request(
      RandomGenerator random, List<String> owners, String template, Map<String, String> fields) {
    String digits = HexFormat.of().toHexDigits(random.nextInt());
    return new CustomerRequest(
        new CustomerId(PREFIX + digits),
        "SiteGate trial " + digits,
        owners,
        List.of(),
        template,
        fields,
        false);
  }

  public static boolean has(CustomerId id) {
    return ID.matcher(id.value()).matches();
  }
}
