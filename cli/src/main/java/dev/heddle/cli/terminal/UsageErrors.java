package dev.heddle.cli.terminal;

import dev.heddle.rule.Spelling;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Says in Heddle's way what picocli has found wrong with a command line. */
public final class UsageErrors {
    private static final Pattern CHOICES = Pattern.compile("expected one of \\[(.*?)] \\(case-insensitive\\)");

    private UsageErrors() {}

    public static String explain(CommandLine.ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        String help = "see `" + command.getCommandSpec().qualifiedName() + " --help`";
        if (failure instanceof CommandLine.UnmatchedArgumentException unmatched) {
            return unknown(unmatched.getUnmatched().get(0), command, help);
        }
        if (!command.getSubcommands().isEmpty()
                && String.valueOf(failure.getMessage()).contains("subcommand")) {
            return "name a command\n\n" + command.getUsageMessage().stripTrailing();
        }
        String message = CHOICES.matcher(String.valueOf(failure.getMessage()))
                .replaceAll(choices -> "expected one of " + choices.group(1).toLowerCase(Locale.ROOT) + ",")
                .replaceFirst("positional parameter at index \\S+ \\((\\w+)\\)", "$1")
                .replace('\'', '`');
        return Character.toLowerCase(message.charAt(0)) + message.substring(1) + "; " + help;
    }

    private static String unknown(String word, CommandLine command, String help) {
        if (word.startsWith("-")) {
            return "there is no option `" + word + "`; "
                    + Spelling.suggest(
                                    word.split("=", 2)[0],
                                    command.getCommandSpec().optionsMap().keySet())
                            .orElse(help);
        }
        return command.getSubcommands().isEmpty()
                ? "`" + word + "` is one argument too many; " + help
                : "there is no command `" + word + "`; "
                        + Spelling.hint(word, command.getSubcommands().keySet());
    }
}
