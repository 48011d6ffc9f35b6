package dev.heddle.rule;

import java.util.List;

/**
 * A broken rule at a place in a configuration.
 *
 * @param path keys, and the decimal indices of list elements and positional arguments, from the root
 * @param hint what to do about it; may be empty
 */
public record Problem(Rule rule, Severity severity, List<String> path, String message, String hint) {
    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** The message with its path, for where there is no text to point into. */
    public String locatedMessage() {
        return path.isEmpty() ? message : message + " (at " + String.join(".", path) + ")";
    }

    @Override
    public String toString() {
        return "%s[%s]: %s%s".formatted(severity, rule, locatedMessage(), hint.isEmpty() ? "" : "; " + hint);
    }
}
