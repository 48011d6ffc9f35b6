package dev.heddle.interop.opensm;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.opensm.options.NvidiaKeys;
import dev.heddle.interop.opensm.options.OpenSmKeys;
import dev.heddle.interop.opensm.options.OpenSmNumbers;
import dev.heddle.interop.opensm.options.OpenSmOptions;
import dev.heddle.interop.opensm.options.OptionLine;
import dev.heddle.interop.opensm.options.OptionType;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which lines of an opensm.conf OpenSM ignores, drops, splits or overrides. */
final class OptionLineRules {
    /** Further unknown keys are named together, since a suggestion costs a comparison with every key. */
    private static final int MAX_SUGGESTIONS = 100;

    /** The one key that the open-source OpenSM has gained since 3.3.23. NVIDIA's has it too. */
    private static final String OF_LATER_VERSIONS = "max_rate_enum";

    private static final List<String> KEYS = Stream.of(OpenSmKeys.ALL, NvidiaKeys.ALL)
            .flatMap(keys -> keys.keySet().stream())
            .toList();
    private static final Pattern KEY_AND_REST =
            Pattern.compile("([\\s\\h\\uFEFF\"']*+)(\\w++)([\"']?[\\s\\h=:;,]*+)(.*)", Pattern.DOTALL);

    private final OpenSmOptions options;
    private final Findings findings;
    private final List<OptionLine> unknown = new ArrayList<>();

    OptionLineRules(OpenSmOptions options, Findings findings) {
        this.options = options;
        this.findings = findings;
    }

    void check() {
        checkVendor();
        checkLineEnds();
        for (OptionLine line : options.all()) {
            if (line.isRest()) {
                reportRest(line);
            } else {
                options.type(line.name()).ifPresentOrElse(type -> check(line, type), () -> checkKey(line));
            }
        }
        reportUnknown();
    }

    private void checkVendor() {
        List<SourceLocation> words = options.nvidiaWords();
        if (words.isEmpty()) {
            return;
        }
        String defaults = Stream.of("qos", "max_op_vls", "routing_engine")
                .filter(key -> options.line(key).isEmpty())
                .map(key -> "`" + key + " " + NvidiaKeys.DEFAULTS.get(key) + "`")
                .collect(Collectors.joining(", "));
        findings.report(
                Rule.VENDOR_OPTIONS,
                words.get(0),
                "this file is for NVIDIA's OpenSM: the open-source one ignores `"
                        + words.get(0).text() + "`"
                        + (words.size() == 1 ? "" : " and " + (words.size() - 1) + " more of its keys and engines"),
                (defaults.isEmpty() ? "" : "Heddle assumes NVIDIA's defaults, " + defaults + "; ")
                        + "of NVIDIA's own options, only flags, lanes and QoS are checked");
    }

    private void checkLineEnds() {
        SourceText source = options.start().source();
        Matcher bare = Pattern.compile("\\r(?=[^\\S\\n]*+[^\\s#])").matcher(source.text());
        if (bare.find()) {
            findings.report(
                    Rule.MISREAD_OPTION,
                    source.place(bare.start(), 0),
                    "a carriage return alone ends no line for OpenSM, so it reads on as if this were one line",
                    "save the file with line feeds");
        }
    }

    /** The rest of a long comment is harmless unless it happens to begin with a key. */
    private void reportRest(OptionLine rest) {
        boolean isOption = options.type(rest.name()).isPresent();
        boolean inComment = rest.key().lineText().lastIndexOf('#', rest.key().column() - 1) >= 0;
        findings.report(
                Rule.MISREAD_OPTION,
                isOption || !inComment,
                rest.key(),
                "OpenSM reads " + OptionLine.MAX_BYTES + " bytes at a time, so it takes the rest of this "
                        + (inComment ? "comment" : "line") + " for a line of its own",
                isOption ? options.outcome(options.setting(rest)) : "shorten the line");
    }

    private void check(OptionLine line, OptionType type) {
        String setting = options.setting(line);
        Optional<OptionLine> later = winnerBelow(setting, line);
        Optional<String> fault = type.fault(line.text());
        if (fault.isPresent()) {
            boolean isNumber = type.isUnsigned() && OpenSmNumbers.isNumber(type.payload(line.text()));
            findings.report(
                    isNumber ? Rule.OUT_OF_RANGE : Rule.MISREAD_OPTION,
                    later.isEmpty() && !holdsAnyway(setting, type, line.text()),
                    line.place(),
                    fault.get() + ", so OpenSM drops this line",
                    type.isPerLevel() && OptionType.level(line.text()) >= PortQosSettings.LEVELS
                            ? ""
                            : options.outcome(setting));
        } else {
            later.ifPresent(winner -> findings.report(
                    Rule.OVERRIDDEN_OPTION,
                    line.key(),
                    "`" + setting + "` is set again on line " + winner.key().line()
                            + ", and OpenSM keeps only the last",
                    "remove one of them"));
        }
    }

    private Optional<OptionLine> winnerBelow(String setting, OptionLine line) {
        return options.line(setting)
                .filter(winner -> winner.key().offset() > line.key().offset());
    }

    /** Whether the value that a lost line seems to ask for is in force without it. No {@code max_vls} has any effect. */
    private boolean holdsAnyway(String setting, OptionType type, String text) {
        String meant = type.isUnsigned() && !type.isPerLevel()
                ? text.replaceFirst("(?s)^[=\\s\\h]*(0[xX]\\p{XDigit}++|[1-9]\\d*+|0(?![\\dxX]))(?![.,]\\d).*", "$1")
                : type == OptionType.FLAG ? OptionValueRules.meantFlag(text).orElse("TRUE") : text;
        return setting.endsWith("_max_vls")
                || (type.fault(meant).isEmpty() && options.inForce(setting).equals(Optional.of(type.value(meant))));
    }

    /** A known key is lost if anything but a space or tab touches it. */
    private void checkKey(OptionLine line) {
        Matcher parts = KEY_AND_REST.matcher(line.name());
        if (!parts.matches() || options.type(parts.group(2)).isEmpty() || (parts.group(1) + parts.group(3)).isEmpty()) {
            if (!(options.isForNvidia() && line.name().equals(OF_LATER_VERSIONS))) {
                unknown.add(line);
            }
            return;
        }
        String key = parts.group(2);
        String stray = (parts.group(1) + parts.group(3)).substring(0, 1);
        String culprit = switch (stray) {
            case "\uFEFF" -> "the byte-order mark";
            case "\r" -> "the carriage return";
            default ->
                stray.matches("\\p{Graph}") ? "`" + stray + "`" : "the space U+%04X".formatted((int) stray.charAt(0));
        };
        String value = (parts.group(4) + " " + line.text()).strip();
        String setting = options.setting(key, value);
        findings.report(
                Rule.MISREAD_OPTION,
                winnerBelow(setting, line).isEmpty()
                        && !holdsAnyway(setting, options.type(key).orElseThrow(), value),
                line.key(),
                "OpenSM ignores this line, since it takes " + culprit + " for a part of the key",
                (parts.group(1).isEmpty() ? "write a plain space in its place; " : "remove it; ")
                        + options.outcome(setting));
    }

    private void reportUnknown() {
        unknown.stream()
                .limit(MAX_SUGGESTIONS)
                .forEach(line -> findings.report(
                        Rule.UNKNOWN_OPTION,
                        line.key(),
                        (options.isForNvidia() ? "no OpenSM that Heddle knows has `" : "OpenSM 3.3.23 does not know `")
                                + line.name() + "`, so this line is ignored",
                        suggestion(line.name())));
        if (unknown.size() > MAX_SUGGESTIONS) {
            List<OptionLine> others = unknown.subList(MAX_SUGGESTIONS, unknown.size());
            findings.report(
                    Rule.UNKNOWN_OPTION,
                    others.get(0).key(),
                    others.size() + " more lines are ignored for their unknown keys",
                    others.stream().map(OptionLine::name).distinct().collect(Collectors.joining(", ")));
        }
    }

    private static String suggestion(String name) {
        if (name.equals(OF_LATER_VERSIONS)) {
            return "later versions know it";
        }
        return KEYS.stream()
                .filter(key -> abbreviates(key, name))
                .findFirst()
                .or(() -> Spelling.nearest(name, KEYS))
                .map(key ->
                        "did you mean `" + key + "`" + (NvidiaKeys.ALL.containsKey(key) ? " of NVIDIA's OpenSM?" : "?"))
                .orElse("another version or a vendor's build may know it");
    }

    /** As {@code max_op_vls} does {@code max_operational_vls}, word by word. */
    private static boolean abbreviates(String key, String name) {
        String[] own = key.split("_", -1);
        String[] typed = name.toLowerCase(Locale.ROOT).split("[_-]", -1);
        return own.length > 1
                && own.length == typed.length
                && IntStream.range(0, own.length).allMatch(i -> typed[i].startsWith(own[i]));
    }
}
