package dev.heddle.dsl.diagnostic;

import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Collects diagnostics. Those of one rule at one place become one, which lists the different messages of the others. */
public final class Diagnostics {
    /** As many as a fabric has nodes. */
    private static final int MOST_MESSAGES = 1 << 20;

    private final Map<Key, Diagnostic> found = new LinkedHashMap<>();

    /** For the keys that have come with different messages: all of them, the first too. */
    private final Map<Key, Set<String>> messages = new HashMap<>();

    private record Key(Rule rule, Severity severity, SourceLocation place) {}

    public void add(Diagnostic diagnostic) {
        Key key = new Key(diagnostic.rule(), diagnostic.severity(), diagnostic.place());
        Diagnostic first = found.putIfAbsent(key, diagnostic);
        if (first != null
                && !(first.message().equals(diagnostic.message())
                        && first.others().size() == diagnostic.others().size())) {
            Set<String> all = messages.computeIfAbsent(
                    key, any -> new LinkedHashSet<>(allMessages(first).toList()));
            allMessages(diagnostic).takeWhile(any -> all.size() < MOST_MESSAGES).forEach(all::add);
        }
    }

    private static Stream<String> allMessages(Diagnostic diagnostic) {
        return Stream.concat(Stream.of(diagnostic.message()), diagnostic.others().stream());
    }

    private Diagnostic withOthers(Key key, Diagnostic first) {
        Set<String> all = messages.get(key);
        return all == null
                ? first
                : new Diagnostic(
                        first.rule(),
                        first.severity(),
                        first.place(),
                        first.message(),
                        first.hint(),
                        all.stream().skip(1).toList());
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
        return found.entrySet().stream()
                .map(entry -> withOthers(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing((Diagnostic diagnostic) ->
                                diagnostic.place().source().name())
                        .thenComparingInt(diagnostic -> diagnostic.place().offset()))
                .toList();
    }
}
