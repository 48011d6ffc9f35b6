package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Severity;
import dev.heddle.rule.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** The mistakes that a line of an opensm.conf has by itself, each with what OpenSM makes of it. */
final class OptionLineRules {
    private static final int MAX_LINE = 1022;
    private static final int MAX_SUGGESTIONS = 50;
    private static final int LIFETIME_OFF = 0x14;
    private static final Map<String, Integer> MOST = Map.of("lmc", 7, "sm_sl", 15);
    private static final Map<String, Integer> COUNTERS = Map.of(
            "vl_stall_count",
            7,
            "leaf_vl_stall_count",
            7,
            "local_phy_errors_threshold",
            15,
            "overrun_errors_threshold",
            15);

    private final OpenSmOptions options;
    private final PortCapabilities ports;
    private final Diagnostics diagnostics;
    private final List<OpenSmOptions.Option> foreign = new ArrayList<>();
    /** The lines on which a folded lane has been shown. */
    private final Set<Integer> folded = new HashSet<>();

    private int unknown;

    OptionLineRules(OpenSmOptions options, PortCapabilities ports, Diagnostics diagnostics) {
        this.options = options;
        this.ports = ports;
        this.diagnostics = diagnostics;
    }

    void check() {
        options.afterMark()
                .ifPresent(first -> warn(
                        first.key(),
                        "a byte-order mark stands before this key, so OpenSM does not know it",
                        "save the file without the mark, or start it with a comment"));
        options.all().forEach(this::check);
        if (!foreign.isEmpty()) {
            diagnostics.report(
                    Rule.UNKNOWN_OPTION,
                    foreign.get(0).key(),
                    "OpenSM 3.3 ignores this key"
                            + (foreign.size() == 1
                                    ? ""
                                    : ", and " + (foreign.size() - 1) + " more that it does not know"),
                    "a vendor's build may know more");
        }
    }

    private void check(OpenSmOptions.Option option) {
        String key = option.name();
        if (option.key().lineText().length() >= MAX_LINE) {
            misread(option.key(), "OpenSM cuts a line after " + MAX_LINE + " characters", "shorten it");
        } else if (key.contains("=")) {
            misread(
                    option.key(),
                    "OpenSM ignores this line, since it takes `=` for a part of the key",
                    "write a space in place of `=`");
        } else if (!OpenSmKeys.ALL.contains(key)) {
            unknown(option);
        } else if (!options.counts(option) && !OpenSmKeys.PER_LEVEL.contains(key)) {
            diagnostics.report(
                    Rule.OVERRIDDEN_OPTION,
                    option.key(),
                    "`" + key + "` is set again below, and OpenSM keeps only the last",
                    "remove one of them");
        } else if (!option.isUnset()) {
            checkValue(option);
        }
    }

    private void unknown(OpenSmOptions.Option option) {
        Optional<String> near =
                unknown++ < MAX_SUGGESTIONS ? Spelling.suggest(option.name(), OpenSmKeys.ALL) : Optional.empty();
        near.ifPresentOrElse(
                hint -> diagnostics.report(
                        Rule.UNKNOWN_OPTION,
                        option.key(),
                        "OpenSM 3.3 does not know `" + option.name() + "`, and ignores this line",
                        hint),
                () -> foreign.add(option));
    }

    private void checkValue(OpenSmOptions.Option option) {
        String key = option.name();
        if (OpenSmKeys.FLAGS.contains(key) && !option.text().matches("TRUE|FALSE")) {
            misread(option.place(), "OpenSM reads this as FALSE: only `TRUE` is true", "write `TRUE` or `FALSE`");
        } else if (OpenSmKeys.NUMBERS.contains(key) || key.matches("qos_.*(high_limit|max_vls)")) {
            checkNumber(option);
        } else if (key.contains("_vlarb_")) {
            checkTable(
                    option, "OpenSM programs " + PortQosSettings.format(PortQosSettings.table(option.text(), ports)));
        } else if (key.endsWith("_sl2vl")) {
            checkMap(option, "OpenSM programs " + PortQosSettings.join(PortQosSettings.map(option.text(), ports)));
        } else if (option.text().startsWith("=")) {
            misread(option.place(), "OpenSM takes `=` for a part of the value", "remove it");
        }
    }

    private void checkNumber(OpenSmOptions.Option option) {
        String key = option.name();
        long number = option.number();
        if (!OpenSmNumbers.isNumber(option.text())) {
            misread(option.place(), "this is no number; OpenSM reads it as " + number, "");
            return;
        }
        checkOctal(option.value(), "OpenSM reads it as " + number);
        if (key.equals("max_op_vls")) {
            requireWithin(
                    option.value(),
                    "`max_op_vls` is a code, which",
                    1,
                    PortCapabilities.LANES_OF_CODE.size(),
                    "1, 2, 3, 4 and 5 mean 1, 2, 4, 8 and 15 lanes; as it is, " + ports.lanes() + " lanes operate");
        } else if (key.startsWith(OpenSmOptions.GENERAL)) {
            boolean isLimit = key.endsWith("limit");
            requireWithin(
                    option.value(),
                    "`" + key + "`",
                    0,
                    isLimit ? ArbitrationTables.UNLIMITED : PortQosSettings.DROP,
                    "OpenSM takes the default, " + (isLimit ? 0 : PortQosSettings.DROP));
        } else if (MOST.containsKey(key)) {
            requireWithin(option.value(), "`" + key + "`", 0, MOST.get(key), "");
        }
        checkTimer(option, key, number);
    }

    private void checkTimer(OpenSmOptions.Option option, String key, long number) {
        if (key.matches(".*life_?time") && number >= LIFETIME_OFF) {
            diagnostics.report(
                    Rule.UNSAFE_TIMER,
                    option.value(),
                    "this turns the lifetime off, so a stuck packet blocks its lane for ever",
                    "n means 4.096 us times 2 to the n, up to 0x13");
        } else if (key.endsWith("stall_count") && number == 0) {
            diagnostics.report(
                    Rule.UNSAFE_TIMER,
                    option.value(),
                    "what a port does with a stall count of 0 is undefined",
                    "the default is 7");
        } else if (COUNTERS.containsKey(key) && number > COUNTERS.get(key)) {
            diagnostics.report(
                    Rule.UNSAFE_TIMER,
                    option.value(),
                    "a port's field for this holds at most " + COUNTERS.get(key),
                    "");
        }
    }

    private void checkTable(OpenSmOptions.Option option, String programmed) {
        List<SourceLocation> entries = items(option.value(), ',');
        if (option.text().isEmpty()) {
            warn(option.key(), "without a value this table is empty, not the default", "write `0:0` if that is meant");
        } else if (isWellFormed(entries, 2, "an entry is LANE:WEIGHT", programmed)) {
            for (SourceLocation entry : entries) {
                SourceLocation lane = items(entry, ':').get(0);
                SourceLocation weight = items(entry, ':').get(1);
                if (requireWithin(lane, "a lane", 0, PortQosSettings.DROP - 1, programmed)
                        && OpenSmNumbers.first(weight.text()) != 0) {
                    checkOperating(lane, programmed);
                }
                requireWithin(weight, "a weight", 0, ArbitrationTables.MAX_WEIGHT, programmed);
            }
            checkLength(entries, programmed);
        }
    }

    /** Entries without weight may be cut off unnoticed, as those of OpenSM's own defaults are. */
    private void checkLength(List<SourceLocation> entries, String programmed) {
        IntFunction<Optional<SourceLocation>> weightedFrom = first -> entries.stream()
                .skip(first)
                .filter(entry -> OpenSmNumbers.first(items(entry, ':').get(1).text()) != 0)
                .findFirst();
        weightedFrom
                .apply(ports.tableCapacity())
                .ifPresentOrElse(
                        lost -> diagnostics.report(
                                Rule.TABLE_TOO_LONG,
                                lost,
                                "this table has %d entries, but a port holds %d"
                                        .formatted(entries.size(), ports.tableCapacity()),
                                programmed),
                        () -> weightedFrom
                                .apply(ArbitrationTables.TRUSTED_ENTRIES)
                                .ifPresent(doubtful -> diagnostics.add(new Diagnostic(
                                        Rule.TABLE_TOO_LONG,
                                        Severity.WARNING,
                                        doubtful,
                                        "OpenSM may program only the first " + ArbitrationTables.TRUSTED_ENTRIES
                                                + " entries of this table",
                                        ""))));
    }

    private void checkMap(OpenSmOptions.Option option, String programmed) {
        List<SourceLocation> values = option.text().isEmpty() ? List.of() : items(option.value(), ',');
        if (isWellFormed(values, 1, "a map lists a lane for each level", programmed)) {
            for (SourceLocation value : values) {
                if (requireWithin(value, "a lane", 0, PortQosSettings.DROP, programmed)) {
                    checkOperating(value, programmed);
                }
            }
            if (values.size() != PortQosSettings.LEVELS) {
                misread(
                        option.place(),
                        "a map needs a lane for each of 16 levels, but this has " + values.size(),
                        programmed);
            }
        }
    }

    /** Only the first flaw is shown, since it shifts all that follows. */
    private boolean isWellFormed(List<SourceLocation> entries, int numbers, String form, String programmed) {
        Optional<SourceLocation> flawed = entries.stream()
                .filter(entry -> items(entry, ':').size() != numbers
                        || !items(entry, ':').stream().allMatch(number -> OpenSmNumbers.isNumber(number.text())))
                .findFirst();
        flawed.ifPresent(entry -> misread(
                entry,
                form
                        + (entry.text().matches(".*\\b0\\d*[89].*")
                                ? ", and a leading 0 makes a number octal"
                                : ", with a comma right after each but the last"),
                programmed));
        if (flawed.isEmpty()) {
            entries.stream()
                    .flatMap(entry -> items(entry, ':').stream())
                    .forEach(number -> checkOctal(number, programmed));
        }
        return flawed.isEmpty();
    }

    private void checkOperating(SourceLocation number, String programmed) {
        long lane = OpenSmNumbers.first(number.text());
        if (lane >= ports.lanes() && lane != PortQosSettings.DROP && folded.add(number.line())) {
            diagnostics.report(
                    Rule.TOO_FEW_LANES,
                    number,
                    "%d lanes operate, so lane %d folds into lane %d"
                            .formatted(ports.lanes(), lane, ports.fold((int) lane)),
                    programmed);
        }
    }

    private void checkOctal(SourceLocation number, String outcome) {
        if (number.text().strip().matches("[-+]?0+\\d+") && Math.abs(OpenSmNumbers.first(number.text())) > 7) {
            warn(number, "a leading 0 makes this number octal", outcome);
        }
    }

    private boolean requireWithin(SourceLocation number, String subject, int least, int most, String outcome) {
        long value = OpenSmNumbers.first(number.text());
        if (value < least || value > most) {
            diagnostics.report(
                    Rule.OUT_OF_RANGE, number, "%s must be from %d to %d".formatted(subject, least, most), outcome);
        }
        return value >= least && value <= most;
    }

    private static List<SourceLocation> items(SourceLocation list, char separator) {
        List<SourceLocation> items = new ArrayList<>();
        String text = list.text() + separator;
        for (int start = 0; start < text.length(); start = text.indexOf(separator, start) + 1) {
            items.add(list.part(start, text.indexOf(separator, start)));
        }
        return items;
    }

    private void misread(SourceLocation place, String message, String hint) {
        diagnostics.report(Rule.MISREAD_OPTION, place, message, hint);
    }

    private void warn(SourceLocation place, String message, String hint) {
        diagnostics.add(new Diagnostic(Rule.MISREAD_OPTION, Severity.WARNING, place, message, hint));
    }
}
