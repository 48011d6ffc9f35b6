package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.interop.opensm.options.OpenSmNumbers;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionCorrection;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.OptionType;
import dev.heddle.interop.opensm.options.PortKind;
import dev.heddle.rule.Rule;
import dev.heddle.value.TextFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that OpenSM loads, but reads otherwise than they look, replaces, or cannot send to a port. */
final class OptionValueRules {
    private static final int LIFETIME_OFF = 0x14;
    private static final int MOST_DELAYS = 128;
    private static final int MOST_SHIFT = 3;
    private static final int MOST_MULTIPLIER = 0x3FFF;
    private static final int NIBBLE = 0xF;
    private static final Set<String> OF_4_BITS =
            Set.of("sm_sl", "cc_sw_cong_setting_threshold", "cc_sw_cong_setting_credit_starvation_threshold");
    private static final Map<String, Integer> COUNTERS = Map.of(
            "vl_stall_count",
            7,
            "leaf_vl_stall_count",
            7,
            "local_phy_errors_threshold",
            15,
            "overrun_errors_threshold",
            15,
            "subnet_timeout",
            31);

    private final OpenSmOptions options;
    private final PortCapabilities hardware;
    private final Findings findings;

    OptionValueRules(OpenSmOptions options, PortCapabilities hardware, Findings findings) {
        this.options = options;
        this.hardware = hardware;
        this.findings = findings;
    }

    /** TRUE or FALSE, as a person would read the text. */
    static Optional<String> meantFlag(String text) {
        String word = TextFiles.words(text.replaceAll("[=;,\"']", " "));
        return word.matches("(?i)(false|no|off|0|disabled?)( .*)?")
                ? Optional.of("FALSE")
                : Optional.of("TRUE").filter(any -> word.matches("(?i)(true|yes|on|1|enabled?)( .*)?"));
    }

    void check() {
        for (OptionLine line : options.all()) {
            if (options.line(options.setting(line)).equals(Optional.of(line))) {
                OptionCorrection.of(line.name(), options)
                        .ifPresentOrElse(
                                correction -> reportCorrected(line, correction),
                                () -> check(line, options.type(line.name()).orElseThrow()));
            }
        }
    }

    /** A lane count has no effect, and the others that only warn give way to another key, as its writer would want. */
    private void reportCorrected(OptionLine line, OptionCorrection correction) {
        String key = line.name();
        boolean harmless = key.endsWith("_max_vls")
                || key.equals("long_transaction_timeout")
                || line.text().equalsIgnoreCase(correction.value())
                || (key.equals("part_enforce") && line.text().equals("both"));
        findings.report(
                Rule.OUT_OF_RANGE,
                !harmless,
                line.place(),
                "`" + key + "` " + correction.reason(),
                options.outcome(key)
                        + (key.endsWith("_high_limit")
                                ? ", which is unset, so these ports get " + limitInstead(key)
                                : ""));
    }

    private int limitInstead(String key) {
        return Stream.of(PortKind.values())
                .filter(kind -> key.startsWith(kind.prefix()))
                .map(kind ->
                        PortQosSettings.of(options, kind, hardware).tables().highLimit())
                .findFirst()
                .orElse(0);
    }

    private void check(OptionLine line, OptionType type) {
        switch (type) {
            case FLAG -> checkFlag(line);
            case TEXT -> checkText(line);
            case HIGH_LIMIT -> checkLimit(line);
            case PORT_MASK -> checkMask(line);
            case DELAY, DELAY_TABLE -> checkDelays(line, type == OptionType.DELAY ? 1 : MOST_DELAYS);
            default -> checkNumber(line, type);
        }
    }

    private void checkFlag(OptionLine line) {
        if (!line.text().matches("TRUE|FALSE")) {
            misread(
                    line,
                    !meantFlag(line.text()).equals(Optional.of("FALSE")),
                    "OpenSM reads this as FALSE: only `TRUE` is true");
        }
    }

    /** In a list of engines, a lone equals sign is skipped as one more unknown name. */
    private void checkText(OptionLine line) {
        if (line.text().startsWith("=") && !QosListRules.isList(line)) {
            findings.report(
                    Rule.MISREAD_OPTION,
                    !(line.name().equals("routing_engine") && line.text().matches("=[, \\t].*")),
                    line.value().part(0, 1),
                    "OpenSM takes `=` for a part of the value",
                    "remove it");
        }
    }

    private void checkLimit(OptionLine line) {
        long read = options.number(line.name());
        if (!OpenSmNumbers.isNumber(line.text()) || read != line.number()) {
            misread(
                    line,
                    !line.text().matches(read + "(?![\\dxX]|[.,]\\d).*"),
                    "this is no limit; OpenSM reads it as " + read);
        } else {
            checkOctal(line, line.text());
        }
    }

    private void checkMask(OptionLine line) {
        if (line.text().replaceFirst("^0[xX]", "").length() > OptionType.MASK_DIGITS) {
            misread(line, true, "OpenSM reads only the first " + OptionType.MASK_DIGITS + " digits of a mask");
        }
    }

    private void checkDelays(OptionLine line, int most) {
        if (line.text().equals(OptionType.UNSET)) {
            return;
        }
        List<MatchResult> entries =
                Pattern.compile("[^,]+").matcher(line.text()).results().toList();
        for (MatchResult entry : entries) {
            List<String> parts =
                    Stream.of(entry.group().split(":", -1)).map(String::strip).toList();
            SourceLocation place = line.value().part(entry.start(), entry.end());
            if (parts.size() != 2 || !parts.stream().allMatch(OpenSmNumbers::isNumber)) {
                findings.report(
                        Rule.MISREAD_OPTION,
                        place,
                        "a delay is SHIFT:MULTIPLIER, both numbers",
                        "OpenSM reads each up to its first other character");
            } else if (Long.compareUnsigned(OpenSmNumbers.first(parts.get(0)), MOST_SHIFT) > 0
                    || Long.compareUnsigned(OpenSmNumbers.first(parts.get(1)), MOST_MULTIPLIER) > 0) {
                findings.report(
                        Rule.OUT_OF_RANGE,
                        place,
                        "a shift must be from 0 to " + MOST_SHIFT + ", and a multiplier from 0 to " + MOST_MULTIPLIER,
                        "OpenSM packs both into 16 bits");
            }
        }
        if (entries.size() > most) {
            findings.report(
                    Rule.TABLE_TOO_LONG,
                    line.place(),
                    "this has " + entries.size() + " delays, but OpenSM takes " + most,
                    "");
        }
    }

    private void checkNumber(OptionLine line, OptionType type) {
        String key = line.name();
        long number = OpenSmNumbers.first(type.payload(line.text()));
        checkOctal(line, type.payload(line.text()));
        if (type.isPerLevel() && !line.text().matches("(0[xX]0*\\p{XDigit}|0*[0-7]|[89]|1[0-5])[ \\t].*")) {
            misread(line, true, "OpenSM reads this as service level " + OptionType.level(line.text()));
        } else if (key.startsWith("max_op_vls")
                && (number > PortCapabilities.LANES_OF_CODE.size() || (number == 0 && key.equals("max_op_vls")))) {
            findings.report(
                    Rule.OUT_OF_RANGE,
                    line.value(),
                    "`" + key + "` is a code, which must be from 1 to " + PortCapabilities.LANES_OF_CODE.size(),
                    "1, 2, 3, 4 and 5 mean 1, 2, 4, 8 and 15 lanes; as it is, "
                            + hardware.under(options, PortKind.ADAPTER).lanes() + " lanes operate");
        } else if (OF_4_BITS.contains(key) && number > NIBBLE) {
            findings.report(
                    Rule.OUT_OF_RANGE,
                    line.value(),
                    "`" + key + "` must be from 0 to 15",
                    "only its low 4 bits are sent, which give " + (number & NIBBLE));
        }
        checkTimer(line, key, number);
    }

    private void checkTimer(OptionLine line, String key, long number) {
        if (key.matches(".*life_?time") && number >= LIFETIME_OFF) {
            findings.report(
                    Rule.UNSAFE_TIMER,
                    line.value(),
                    "this turns the lifetime off, so a stuck packet blocks its lane for ever",
                    "n means 4.096 us times 2 to the n, up to 0x13");
        } else if (key.endsWith("stall_count") && number == 0) {
            findings.report(
                    Rule.UNSAFE_TIMER,
                    line.value(),
                    "what a port does with a stall count of 0 is undefined",
                    "the default is 7");
        } else if (COUNTERS.containsKey(key) && number > COUNTERS.get(key)) {
            findings.report(
                    Rule.UNSAFE_TIMER, line.value(), "a port's field for this holds at most " + COUNTERS.get(key), "");
        }
    }

    private void checkOctal(OptionLine line, String number) {
        if (OpenSmNumbers.looksDecimalButIsOctal(number)) {
            misread(line, false, "a leading 0 makes this number octal");
        }
    }

    private void misread(OptionLine line, boolean isError, String message) {
        findings.report(Rule.MISREAD_OPTION, isError, line.place(), message, options.outcome(options.setting(line)));
    }
}
