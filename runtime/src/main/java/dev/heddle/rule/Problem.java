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

    @Override
    public String toString() {
        return "%s[%s]: %s%s%s".formatted(severity, rule, message, path.isEmpty() ? "" : " (at " + String.join(".", path) + ")", hint.isEmpty() ? "" : "; " + hint);
    }
}
