package dev.sitegate.cli.commands;

import dev.sitegate.cli.Terminal;
import java.io.PrintWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Explains a mistyped command. The parser quotes what it could not place, which may be a key. */
final class BadArguments implements IParameterExceptionHandler {
  private static final Pattern SECRET =
      Pattern.compile("(?i)(?:--?(?:key|connection-string)[= ]|[?&]code=|SharedAccessKey=)(\\S+)");

  @Override
  public int handleParseException(ParameterException error, String[] args) {
    CommandLine command = error.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("sitegate: " + Terminal.text(withoutSecrets(describe(error), args)));
    // The parser's guesses at a command are wild, and the usage lists them all.
    if (!command.getSubcommands().isEmpty()
        || !UnmatchedArgumentException.printSuggestions(error, err)) {
      command.usage(err);
    }
    return ExitCode.USAGE;
  }

  /** Whatever follows a misspelt option is its value, so only the option is named. */
  private static String describe(ParameterException error) {
    if (error instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
      return "unknown option " + unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
    }
    if (error instanceof UnmatchedArgumentException unmatched
        && !error.getCommandLine().getSubcommands().isEmpty()) {
      return "unknown command " + unmatched.getUnmatched().get(0);
    }
    // The parser's own list of choices is in Java's spelling.
    if (error.getArgSpec() instanceof OptionSpec named
        && error.getValue() != null
        && named.typeInfo().isEnum()) {
      return "%s must be one of %s"
          .formatted(named.longestName(), String.join(", ", named.completionCandidates()));
    }
    return String.valueOf(error.getMessage()).replaceFirst("^Error: ", "");
  }

  private static String withoutSecrets(String message, String[] args) {
    String hidden = message;
    for (Matcher secret = SECRET.matcher(String.join(" ", args)); secret.find(); ) {
      hidden = hidden.replace(secret.group(1), "***");
    }
    String key = System.getenv().getOrDefault("SITEGATE_KEY", "").strip();
    return key.isEmpty() ? hidden : hidden.replace(key, "***");
  }
}
