package dev.heddle.dsl.diagnostic;

import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects diagnostics. A rule speaks once per place, however many sweep points or loop turns break it there. */
public final class Diagnostics {
    private final Map<Key, Diagnostic> found = new LinkedHashMap<>();

    private record Key(Rule rule, Severity severity, SourceLocation place) {}

    public void add(Diagnostic diagnostic) {
        found.putIfAbsent(new Key(diagnostic.rule(), diagnostic.severity(), diagnostic.place()), diagnostic);
    }

    public void report(Rule rule, SourceLocation place, String message, String hint) {
        add(new Diagnostic(rule, rule.severity(), place, message, hint));
    }

    /** Reports an error and returns the exception for the caller to throw. */
    public RejectedException reject(Rule rule, SourceLocation place, String message, String hint) {
        report(rule, place, message, hint);
        return new RejectedException();
    }

    public boolean hasErrors() {
        return found.values().stream().anyMatch(Diagnostic::isError);
    }

    /** By file and position. */
    public List<Diagnostic> sorted() {
        return found.values().stream()
                .sorted(Comparator.comparing((Diagnostic diagnostic) ->
                                diagnostic.place().source().name())
                        .thenComparingInt(diagnostic -> diagnostic.place().offset()))
                .toList();
    }
}
