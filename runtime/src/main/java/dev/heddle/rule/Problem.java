package dev.heddle.rule;

import java.util.List;

/**
 * A broken rule at a place in a configuration.
 *
 * @param path keys, and the decimal indices of list elements and positional arguments, from the root
 * @param hint what to do about it; may be empty
 * @param others the messages of further instances at the same place
 */
public record Problem(
        Rule rule, Severity severity, List<String> path, String message, String hint, List<String> others) {
    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** The message with its path, for where there is no text to point into. */
    public String locatedMessage() {
        return path.isEmpty() ? message : message + " (at " + String.join(".", path) + ")";
    }

    @Override
    public String toString() {
        return "%s[%s]: %s%s"
                .formatted(
                        severity, rule, locatedMessage() + andMore(others.size()), hint.isEmpty() ? "" : "; " + hint);
    }

    /** What follows a message that stands for so many others too. */
    public static String andMore(int others) {
        return others == 0 ? "" : " (and " + others + " more like it)";
    }
}
