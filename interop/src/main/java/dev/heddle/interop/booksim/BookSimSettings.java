package dev.heddle.interop.booksim;

import static java.util.Objects.requireNonNull;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The settings of one BookSim run, and the means to turn them into values that remember their place. */
final class BookSimSettings {
    final Diagnostics diagnostics;
    final SourceMap<SourceLocation> sources = new SourceMap<>();

    private final SourceLocation start;
    private final Map<String, BookSimAssignment> given = new LinkedHashMap<>();

    /** The last value of a key wins. */
    BookSimSettings(List<BookSimConfigParser.Entry> entries, SourceLocation start, Diagnostics diagnostics) {
        this.start = start;
        this.diagnostics = diagnostics;
        Set<String> known = BookSimKeys.current();
        for (BookSimConfigParser.Entry entry : entries) {
            String key = entry.assignment().key();
            String successor = BookSimKeys.OBSOLETE.get(key);
            if (successor != null) {
                diagnostics.report(
                        Rule.OBSOLETE_SETTING,
                        entry.keyPlace(),
                        "`" + key + "` is obsolete: BookSim 2 no longer takes it, and it is left out",
                        successor.isEmpty() ? "remove it" : "its successor is `" + successor + "`");
            } else if (!known.contains(key)) {
                diagnostics.report(
                        Rule.UNKNOWN_PROPERTY,
                        entry.keyPlace(),
                        "BookSim has no key `" + key + "`",
                        Spelling.suggest(key, known).orElse(""));
                // The default in place of a misspelt key would bring errors of its own.
                Spelling.nearest(key, known)
                        .filter(BookSimKeys.MODELLED::containsKey)
                        .ifPresent(meant -> given.putIfAbsent(
                                meant,
                                new BookSimAssignment(
                                        meant,
                                        entry.assignment().value(),
                                        entry.assignment().place())));
            } else {
                given.put(key, entry.assignment());
            }
        }
    }

    BookSimAssignment get(String key) {
        BookSimAssignment assignment = given.get(key);
        return assignment != null
                ? assignment
                : new BookSimAssignment(key, requireNonNull(BookSimKeys.MODELLED.get(key), key), start);
    }

    boolean isGiven(String key) {
        return given.containsKey(key);
    }

    List<String> inertKeys() {
        return given.keySet().stream().filter(BookSimKeys.INERT::contains).toList();
    }

    /** Names the keys of GPGPU-Sim that are given, in one warning. */
    void passOverGpgpuSimKeys() {
        List<String> keys = given.keySet().stream()
                .filter(BookSimKeys.OF_GPGPU_SIM::contains)
                .toList();
        if (!keys.isEmpty()) {
            caveat(
                    get(keys.get(0)),
                    "the model leaves out what belongs to GPGPU-Sim: "
                            + keys.stream().map(key -> "`" + key + "`").collect(Collectors.joining(", ")),
                    "");
        }
    }

    /** Refuses each key that is set to anything but the value that Heddle models. */
    void requireValues(Map<String, String> modelled) {
        for (BookSimAssignment assignment : given.values()) {
            String only = modelled.get(assignment.key());
            if (only != null
                    && !assignment.items().stream()
                            .allMatch(item -> item.value().equals(only))) {
                diagnostics.add(
                        unsupportedDiagnostic(assignment, "it models only `" + assignment.key() + " = " + only + "`"));
            }
        }
    }

    RejectedException unsupported(BookSimAssignment assignment, String hint) {
        diagnostics.add(unsupportedDiagnostic(assignment, hint));
        return new RejectedException();
    }

    private static Diagnostic unsupportedDiagnostic(BookSimAssignment assignment, String hint) {
        return new Diagnostic(
                Rule.UNSUPPORTED_SETTING,
                Severity.ERROR,
                assignment.place(),
                "Heddle does not model " + assignment,
                hint);
    }

    /** Refuses a name that is not among the choices, be it misspelt or just not modelled. */
    RejectedException unsupported(BookSimAssignment assignment, Collection<String> choices) {
        return unsupported(assignment, Spelling.hint(assignment.name(), new TreeSet<>(choices)));
    }

    void caveat(BookSimAssignment assignment, String message, String hint) {
        diagnostics.report(Rule.IMPORT_CAVEAT, assignment.place(), message, hint);
    }

    BigDecimal number(BookSimAssignment assignment) {
        if (!assignment.value().matches("-?(\\d{1,15}|\\d{0,15}\\.\\d{1,17})([eE][-+]?(\\d|0\\d|1[0-2]))?")) {
            throw diagnostics.reject(
                    Rule.WRONG_TYPE,
                    assignment.place(),
                    "`%s` must be a number, but is %s".formatted(assignment.key(), assignment.value()),
                    "");
        }
        return new BigDecimal(assignment.value());
    }

    int whole(BookSimAssignment assignment, int least, int most) {
        if (!assignment.value().matches("-?\\d{1,10}")
                || Long.parseLong(assignment.value()) < least
                || Long.parseLong(assignment.value()) > most) {
            throw diagnostics.reject(
                    Rule.OUT_OF_RANGE,
                    assignment.place(),
                    "`%s` must be a whole number from %d to %d, but is %s"
                            .formatted(assignment.key(), least, most, assignment.value()),
                    "");
        }
        return Integer.parseInt(assignment.value());
    }

    int whole(String key, int least, int most) {
        return whole(get(key), least, most);
    }

    boolean flag(String key) {
        return whole(key, 0, 1) == 1;
    }

    /** The catalog checks the bounds later, and its finding comes back to this place. */
    Quantity quantity(BookSimAssignment assignment, Unit unit) {
        return from(assignment, new Quantity(number(assignment), unit));
    }

    <V extends Value> V from(BookSimAssignment assignment, V value) {
        return sources.mark(value, assignment.place());
    }
}
