package dev.heddle.dsl.diagnostic;

import dev.heddle.rule.Problem;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.util.List;

/**
 * A broken rule at a place in a text.
 *
 * @param hint what to do about it; may be empty
 * @param others the messages of further instances at the same place, such as other turns of a loop or other sweep points
 */
public record Diagnostic(
        Rule rule, Severity severity, SourceLocation place, String message, String hint, List<String> others) {
    public Diagnostic(Rule rule, Severity severity, SourceLocation place, String message, String hint) {
        this(rule, severity, place, message, hint, List.of());
    }

    public static Diagnostic of(Problem problem, SourceLocation place) {
        return new Diagnostic(
                problem.rule(), problem.severity(), place, problem.message(), problem.hint(), problem.others());
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** For outputs that have no separate place for the hint and the other instances. */
    public String fullMessage() {
        return message + Problem.andMore(others.size()) + (hint.isEmpty() ? "" : "; " + hint);
    }
}
