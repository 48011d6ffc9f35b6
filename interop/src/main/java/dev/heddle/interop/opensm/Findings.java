package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The diagnostics of one group of rules. Unlike {@link Diagnostics}, it keeps all that a rule says of one place. */
final class Findings {
    private final Set<Diagnostic> found = new LinkedHashSet<>();

    void report(Rule rule, SourceLocation place, String message, String hint) {
        report(rule, rule.severity() == Severity.ERROR, place, message, hint);
    }

    void warn(Rule rule, SourceLocation place, String message, String hint) {
        report(rule, false, place, message, hint);
    }

    /** @param isError whether OpenSM would do something other than what was meant */
    void report(Rule rule, boolean isError, SourceLocation place, String message, String hint) {
        found.add(new Diagnostic(rule, isError ? Severity.ERROR : Severity.WARNING, place, message, hint));
    }

    List<Diagnostic> sorted() {
        return found.stream()
                .sorted(Comparator.comparingInt(one -> one.place().offset()))
                .toList();
    }
}
