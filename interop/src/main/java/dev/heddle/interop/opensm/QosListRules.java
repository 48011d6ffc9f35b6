package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.interop.opensm.options.OpenSmNumbers;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.rule.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The mistakes within one arbitration table or level-to-lane map, each with what OpenSM programs from it. */
final class QosListRules {
    /** What a reader takes for an entry, whatever parts it from the next. */
    private static final Pattern ENTRY = Pattern.compile("(?:[^,;\\s:]++|\\s*+:\\s*+)++");

    private final OptionLine line;
    private final PortCapabilities ports;
    private final Findings findings;
    private final boolean isMap;
    private final String programmed;
    private final List<SourceLocation> entries;

    private QosListRules(OptionLine line, PortCapabilities ports, Findings findings) {
        this.line = line;
        this.ports = ports;
        this.findings = findings;
        isMap = line.name().endsWith("sl2vl");
        programmed = "OpenSM programs "
                + (isMap
                        ? PortQosSettings.join(PortQosSettings.map(line.text(), ports))
                        : PortQosSettings.format(PortQosSettings.table(line.text(), ports)));
        entries = ENTRY.matcher(line.text())
                .results()
                .map(entry -> line.value().part(entry.start(), entry.end()))
                .toList();
    }

    static boolean isList(OptionLine line) {
        return line.name().matches("qos_(\\w+_)?(vlarb_high|vlarb_low|sl2vl)");
    }

    /** Each list is held to the ports with the fewest lanes among those that it applies to. */
    static void check(OpenSmOptions options, PortCapabilities hardware, Findings findings) {
        for (OptionLine line : options.qosSettings()) {
            if (isList(line)) {
                PortCapabilities ports = PortKind.of(options).stream()
                        .filter(kind -> OpenSmOptions.SUFFIXES.stream()
                                .anyMatch(
                                        suffix -> options.resolve(kind, suffix).equals(Optional.of(line))))
                        .map(kind -> hardware.under(options, kind))
                        .min(Comparator.comparingInt(PortCapabilities::lanes))
                        .orElse(hardware.under(options, PortKind.ADAPTER));
                new QosListRules(line, ports, findings).check();
            }
        }
    }

    private void check() {
        if (entries.isEmpty() && !isMap) {
            findings.warn(
                    Rule.MISREAD_OPTION,
                    line.key(),
                    "without a value this table is empty, not the default",
                    "write `0:0` if that is meant");
            return;
        }
        List<SourceLocation> sound = entries.stream().filter(this::isWellFormed).toList();
        entries.stream().filter(entry -> !isWellFormed(entry)).forEach(this::reportMalformed);
        checkSeparators(sound.size() == entries.size());
        sound.forEach(this::checkNumbers);
        if (isMap) {
            checkMapLength();
        }
        if (!PortQosSettings.isDefault(line)) {
            checkFolding(isMap ? sound : weighted(sound, 0, ports.tableCapacity()));
            if (!isMap) {
                checkTableLength(sound);
            }
        }
    }

    private boolean isWellFormed(SourceLocation entry) {
        List<SourceLocation> numbers = numbers(entry);
        return numbers.size() == (isMap ? 1 : 2)
                && numbers.stream()
                        .allMatch(number -> OpenSmNumbers.isNumber(number.text().strip()));
    }

    private static List<SourceLocation> numbers(SourceLocation entry) {
        List<SourceLocation> numbers = new ArrayList<>();
        String text = entry.text() + ':';
        for (int start = 0; start < text.length(); start = text.indexOf(':', start) + 1) {
            numbers.add(entry.part(start, text.indexOf(':', start)));
        }
        return numbers;
    }

    private static long number(SourceLocation entry, int index) {
        return OpenSmNumbers.first(numbers(entry).get(index).text());
    }

    private void reportMalformed(SourceLocation entry) {
        findings.report(
                Rule.MISREAD_OPTION,
                entry,
                (isMap ? "a map lists a lane for each level" : "an entry is LANE:WEIGHT")
                        + (entry.text().matches(".*\\b0\\d*[89].*") ? ", and a leading 0 makes a number octal" : ""),
                programmed);
    }

    /** OpenSM skips one character after a number, and white space before the next. Anything more shifts the list. */
    private void checkSeparators(boolean isWellFormed) {
        String tidy = entries.stream()
                .map(entry -> entry.text().replaceAll("\\s", ""))
                .collect(Collectors.joining(","));
        boolean changes = !isWellFormed || !effect(tidy).equals(effect(line.text()));
        Pattern.compile("^[,;\\s]++|[,;\\s]++$|\\s++[,;:][,;\\s]*+|[,;]\\s*+[,;][,;\\s]*+")
                .matcher(line.text())
                .results()
                .forEach(gap -> {
                    boolean isLast = gap.end() == line.text().length();
                    findings.report(
                            Rule.MISREAD_OPTION,
                            changes && !isLast,
                            line.value().part(gap.start(), gap.end()),
                            isLast
                                    ? "nothing follows this separator"
                                    : "OpenSM reads a 0 here, since it skips only one character after a number",
                            programmed);
                });
    }

    private List<?> effect(String text) {
        return isMap
                ? PortQosSettings.map(text, ports)
                : PortQosSettings.table(text, ports).stream()
                        .filter(slot -> slot.weight() > 0)
                        .toList();
    }

    private void checkNumbers(SourceLocation entry) {
        List<SourceLocation> numbers = numbers(entry);
        // A lane without weight is never served, whichever it is.
        requireWithin(
                numbers.get(0),
                "a lane",
                isMap ? PortQosSettings.DROP : PortQosSettings.DROP - 1,
                isMap || number(entry, 1) != 0);
        if (!isMap) {
            requireWithin(numbers.get(1), "a weight", ArbitrationTables.MAX_WEIGHT, true);
        }
    }

    private void requireWithin(SourceLocation number, String subject, int most, boolean matters) {
        long value = OpenSmNumbers.first(number.text());
        if (value < 0 || value > most) {
            findings.report(Rule.OUT_OF_RANGE, matters, number, subject + " must be from 0 to " + most, programmed);
        } else if (OpenSmNumbers.looksDecimalButIsOctal(number.text())) {
            findings.warn(Rule.MISREAD_OPTION, number, "a leading 0 makes this number octal", programmed);
        }
    }

    /** The levels that a short map leaves out get lane 0, which loses nothing that it says. */
    private void checkMapLength() {
        if (entries.size() != PortQosSettings.LEVELS) {
            findings.report(
                    Rule.MISREAD_OPTION,
                    entries.size() > PortQosSettings.LEVELS,
                    line.place(),
                    "a map needs a lane for each of 16 levels, but this has " + entries.size(),
                    programmed);
        }
    }

    private void checkFolding(List<SourceLocation> used) {
        List<SourceLocation> folded = used.stream()
                .filter(entry -> number(entry, 0) >= ports.lanes() && number(entry, 0) < PortQosSettings.DROP)
                .toList();
        if (!folded.isEmpty()) {
            List<Integer> lanes = folded.stream()
                    .map(entry -> (int) number(entry, 0))
                    .distinct()
                    .toList();
            findings.report(
                    Rule.TOO_FEW_LANES,
                    numbers(folded.get(0)).get(0),
                    "%s, so OpenSM folds %s into %s"
                            .formatted(
                                    ports.lanes() == 1 ? "1 lane operates" : ports.lanes() + " lanes operate",
                                    QosOptionRules.named("lane", lanes),
                                    QosOptionRules.named(
                                            "lane",
                                            lanes.stream().map(ports::fold).toList())),
                    programmed);
        }
    }

    /** Entries without weight may be cut off unnoticed, and those for lanes that do not operate are no loss. */
    private void checkTableLength(List<SourceLocation> sound) {
        List<SourceLocation> lost = weighted(sound, ports.tableCapacity(), sound.size());
        List<SourceLocation> doubtful = weighted(sound, ArbitrationTables.TRUSTED_ENTRIES, sound.size());
        if (!lost.isEmpty()) {
            findings.report(
                    Rule.TABLE_TOO_LONG,
                    lost.stream().anyMatch(entry -> number(entry, 0) < ports.lanes()),
                    lost.get(0),
                    "this table has %d entries, but a port holds %d".formatted(entries.size(), ports.tableCapacity()),
                    programmed);
        } else if (!doubtful.isEmpty()) {
            findings.warn(
                    Rule.TABLE_TOO_LONG,
                    doubtful.get(0),
                    "OpenSM may program only the first " + ArbitrationTables.TRUSTED_ENTRIES + " entries of this table",
                    "");
        }
    }

    private static List<SourceLocation> weighted(List<SourceLocation> table, int from, int to) {
        return table.stream()
                .limit(to)
                .skip(from)
                .filter(entry -> number(entry, 1) != 0)
                .toList();
    }
}
