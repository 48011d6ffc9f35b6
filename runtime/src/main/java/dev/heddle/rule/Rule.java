package dev.heddle.rule;

import static dev.heddle.rule.Severity.ERROR;
import static dev.heddle.rule.Severity.WARNING;

import java.util.Locale;

/** Every rule. A rule's name appears in output that scripts read, so it never changes. */
public enum Rule {
    SYNTAX(ERROR, "The text is not written as its language requires."),
    UNREADABLE_FILE(ERROR, "A file is missing, too large or not UTF-8 text."),
    LIMIT_EXCEEDED(ERROR, "The input is past a documented limit of size or nesting."),
    FORMAT_VERSION(ERROR, "A configuration has no format version that this release reads."),
    UNKNOWN_NAME(ERROR, "A name is neither declared nor in the catalog."),
    DUPLICATE_NAME(ERROR, "A name is declared, swept or selected twice."),
    CYCLIC_PARAM(ERROR, "A param depends on itself."),
    UNKNOWN_PROPERTY(ERROR, "A block or call has no such property."),
    REPEATED_PROPERTY(ERROR, "A property is set twice."),
    MISSING_PROPERTY(ERROR, "A property that has no default is left out."),
    CONFLICTING_PROPERTIES(ERROR, "Two properties exclude each other."),
    WRONG_TYPE(ERROR, "A value is not of the kind that its place takes."),
    MISSING_UNIT(ERROR, "A dimensioned value has no unit."),
    UNKNOWN_UNIT(ERROR, "The word after a number is no unit."),
    WRONG_UNIT(ERROR, "A unit measures something else than its place takes."),
    OUT_OF_RANGE(ERROR, "A value is outside its bounds."),
    BAD_ARITHMETIC(ERROR, "An expression mixes units, divides by zero or overflows."),
    EMPTY_SELECTION(ERROR, "A range, list or selection holds nothing."),
    UNUSED_SWEEP(WARNING, "A study sweeps a param that it never reads."),
    BAD_LINK(ERROR, "A link joins two hosts, or gives a host a second link."),
    PORT_CONFLICT(ERROR, "A port is used twice or does not exist, or a switch has more links than ports."),
    PARTITION(WARNING, "Some hosts cannot reach each other; their packets are dropped."),
    ROUTING_MISMATCH(ERROR, "The routing does not fit the topology."),
    TOO_FEW_CHANNELS(ERROR, "The routing needs more virtual channels than the switches have."),
    MISSING_ROUTE(ERROR, "The routing has no route between two connected hosts."),
    CREDIT_LOOP(WARNING, "Channels can wait on each other in a cycle, so the fabric can deadlock."),
    PATTERN_MISMATCH(ERROR, "The traffic pattern does not fit the fabric's hosts."),
    BAD_TRACE(ERROR, "A row of a trace cannot be read or names no host."),
    OUTSIDE_WINDOW(WARNING, "Packets are due only after the run has ended."),
    OBSOLETE_SETTING(WARNING, "An imported setting has no effect any more."),
    UNSUPPORTED_SETTING(ERROR, "An imported setting would change the result, and Heddle does not model it."),
    IMPORT_CAVEAT(WARNING, "An imported setting may not mean what its author expects.");

    private final Severity severity;
    private final String summary;

    Rule(Severity severity, String summary) {
        this.severity = severity;
        this.summary = summary;
    }

    public Severity severity() {
        return severity;
    }

    public String summary() {
        return summary;
    }

    /** The name that users see, such as {@code missing-unit}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
