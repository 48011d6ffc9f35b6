package dev.heddle.dsl.diagnostic;

import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;

/**
 * A broken rule at a place in a text.
 *
 * @param hint what to do about it; may be empty
 */
public record Diagnostic(Rule rule, Severity severity, SourceLocation place, String message, String hint) {
    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** For outputs that have no separate place for the hint. */
    public String fullMessage() {
        return hint.isEmpty() ? message : message + "; " + hint;
    }
}
