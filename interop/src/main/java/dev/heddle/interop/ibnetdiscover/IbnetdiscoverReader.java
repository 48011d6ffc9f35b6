package dev.heddle.interop.ibnetdiscover;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.NameList;
import dev.heddle.rule.Rule;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.value.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the lines of {@code ibnetdiscover}, of {@code ibnetdiscover -p} and of ibsim's net files. */
final class IbnetdiscoverReader {

    private static final int MAX_LINE = 1000;
    private static final String GUID = "(\\p{XDigit}{1,16})";
    private static final String PORT = "\\[(\\d{1,3})](?:\\[ext \\d+])?(?: ?\\(" + GUID + "\\))?";
    private static final String ROW_END = "(SW|CA|RT) (\\d{1,5}) (\\d{1,3}) 0x" + GUID;
    private static final Pattern NOISE =
            line("|#.*|(vendid|devid|sysimgguid) ?=.*|DR path .*|Non-Chassis Nodes|Chassis \\d.*|Hostname: .*");

    /** A shell's prompt with its command, or the fence of a code block. */
    private static final Pattern PROMPT =
            line("(\\(\\S+\\) )?(\\[?[\\w.-]+@[^#$%>]*|[\\w.-]+:[~/]\\S* ?|bash-[\\d.]+|)[#$%>]( .*)?|```\\w*");

    private static final Pattern NODE_GUID = line("(?:switch|ca|rt)guid ?= ?0x" + GUID + "\\b.*");
    private static final Pattern HEADER = line("(Switch|Ca|Hca|Rt) ?(\\d{1,3}) ?\"([^\"]+)\" ?(?:#(.*))?");
    private static final Pattern LINK = line(
            PORT + " ?\"([^\"]+)\" ?" + PORT + "((?: ?[wse]=\\d{1,2})*) ?(\\d{1,2}x ?[A-Z]DR(?:10)?)? ?(?:#(.*))?");
    private static final Pattern UNCABLED_PORT = line(PORT + " ?(?:#.*)?");

    /** Old versions print the description of an uncabled port without quotes. */
    private static final Pattern ROW = line(ROW_END + " (\\d+x|\\?+) ?(\\S+)(?: - " + ROW_END
            + " ?\\( ?(?:'(.*)' - '.*'|([^'].*?) - .*) ?\\)| '(.*)'|(?: (?![-'])(.*))?)");

    private static final Pattern MEANT_AS_HEADER =
            line("(Switch|Ca|Hca|Rt)(?: ?\\d| ?\").*|[^\\[\"]*\"[SHR]-\\p{XDigit}{16}\"(?!\\[).*");
    private static final Pattern MEANT_AS_DATA = line("(\\[\\d+(?![\\d:. -])|(SW|CA|RT) \\d|\\w+guid=).*");
    private static final Pattern LIDS = Pattern.compile("(?i)lid (\\d{1,5}) lmc ([0-7])");

    private static final Pattern GUID_IN_NAME = Pattern.compile("(?i)[SHR]-(\\p{XDigit}{16})");

    private final SourceText source;
    private final Diagnostics diagnostics;
    private final DumpEntries listing;
    private final LineErrors errors;
    private final List<SourceLocation> strays = new ArrayList<>();
    private final List<SourceLocation> bareRates = new ArrayList<>();
    private Optional<Long> nextGuid = Optional.empty();
    private Optional<String> current = Optional.empty();

    /** After an error about a node's line, of which errors about its ports would only be the result. */
    private boolean skipsPorts;

    IbnetdiscoverReader(SourceText source, Diagnostics diagnostics) {
        this.source = source;
        this.diagnostics = diagnostics;
        errors = new LineErrors(diagnostics);
        listing = new DumpEntries(diagnostics, errors);
    }

    private static Pattern line(String regex) {
        return Pattern.compile(regex, Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
    }

    DiscoveredFabric read() {
        source.lines().forEach(this::read);
        if (listing.isEmpty() && !diagnostics.hasErrors()) {
            throw diagnostics.reject(
                    Rule.BAD_DUMP,
                    source.place(0, 0),
                    "this file lists no switch or adapter",
                    "write one with `ibnetdiscover > FILE`");
        }
        warn(strays, "no part of a dump, and left out", "if it is an error message, discovery may have missed nodes");
        warn(
                bareRates,
                "read as if a `#` stood before the rate",
                "write it as ibnetdiscover does, as in `# lid 0 4xDDR`");
        return listing.join();
    }

    private void warn(List<SourceLocation> places, String what, String hint) {
        if (!places.isEmpty()) {
            String lines =
                    NameList.lines(places.stream().map(SourceLocation::line).toList());
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    places.get(0),
                    (places.size() == 1 ? "this line is " : lines + " are ") + what,
                    hint);
        }
    }

    private void read(SourceLocation place) {
        String text = TerminalText.words(place.text());
        if (NOISE.matcher(text).matches()) {
            return;
        }
        if (text.length() > MAX_LINE) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED, place, "a line of a dump may have " + MAX_LINE + " characters", "");
        }
        // Word processors curl the quotes.
        Matcher match = NODE_GUID.matcher(
                text.contains("\"") || text.contains("'")
                        ? text
                        : text.replaceAll("[“”]", "\"").replaceAll("[‘’]", "'"));
        if (match.matches()) {
            nextGuid = guid(match.group(1));
            current = Optional.empty();
            skipsPorts = false;
        } else if (match.usePattern(HEADER).matches()) {
            header(match, place);
        } else if (match.usePattern(LINK).matches()) {
            link(match, place);
        } else if (match.usePattern(ROW).matches()) {
            row(match, place);
        } else if (!match.usePattern(UNCABLED_PORT).matches()
                && !match.usePattern(PROMPT).matches()) {
            unreadable(text, place);
        }
    }

    private void unreadable(String text, SourceLocation place) {
        if (text.startsWith("include ") || text.startsWith("do ")) {
            errors.add(
                    Rule.BAD_DUMP,
                    place,
                    "Heddle does not follow ibsim's `include` and `do`",
                    "start ibsim, and import what `ibnetdiscover` finds there");
        } else if (MEANT_AS_HEADER.matcher(text).matches()) {
            errors.add(
                    Rule.BAD_DUMP,
                    place,
                    "this line cannot be read",
                    "a node begins as in `Switch 36 \"S-0002c90200404798\"`");
            skipsPorts = true;
        } else if (MEANT_AS_DATA.matcher(text).matches()) {
            errors.add(
                    Rule.BAD_DUMP,
                    place,
                    "this line cannot be read",
                    "it may have been cut short, wrapped by a terminal or edited");
        } else {
            strays.add(place);
        }
    }

    private static Optional<Long> guid(@Nullable String digits) {
        return Optional.ofNullable(digits).map(found -> Long.parseUnsignedLong(found, 16));
    }

    private void header(Matcher header, SourceLocation place) {
        String name = header.group(3);
        String comment = Objects.toString(header.group(4), "");
        int open = comment.indexOf('"');
        int close = comment.lastIndexOf('"');
        Matcher lids = LIDS.matcher(comment.substring(close + 1));
        Matcher named = GUID_IN_NAME.matcher(name);
        Optional<DiscoveredFabric.Device> other = listing.node(name);
        skipsPorts = other.isPresent();
        if (other.isPresent()) {
            errors.add(
                    Rule.DUPLICATE_NAME,
                    place,
                    "there is already a node `" + name + "`",
                    "the other is on line " + other.get().place().line());
            return;
        }
        listing.put(
                name,
                new DiscoveredFabric.Device(
                        header.group(1).equalsIgnoreCase("Switch"),
                        named.matches() && nextGuid.isEmpty() ? guid(named.group(1)) : nextGuid,
                        Optional.empty(),
                        (open < close ? comment.substring(open + 1, close) : name).strip(),
                        Integer.parseInt(header.group(2)),
                        0,
                        lids.find() ? Integer.parseInt(lids.group(1)) : DiscoveredFabric.UNSTATED_LID,
                        0,
                        place));
        nextGuid = Optional.empty();
        current = Optional.of(name);
    }

    /** In the comment, an adapter's own LID comes before the peer's description, and the rate after it. */
    private void link(Matcher link, SourceLocation place) {
        if (current.isEmpty() && !skipsPorts) {
            errors.add(
                    Rule.BAD_DUMP,
                    place,
                    "no `Switch` or `Ca` line stands above this port",
                    "the line may be damaged, or the dump a fragment");
            skipsPorts = true;
        }
        if (skipsPorts) {
            return;
        }
        if (link.group(7) != null) {
            bareRates.add(place);
        }
        String comment = Objects.toString(link.group(8), "").strip();
        Matcher lids = LIDS.matcher(comment);
        boolean hasLid = lids.lookingAt();
        listing.add(new DumpEntries.PortEntry(
                new DumpEntries.NodePort(current.orElseThrow(), Integer.parseInt(link.group(1))),
                new DumpEntries.NodePort(link.group(3), Integer.parseInt(link.group(4))),
                DumpRates.in(comment.substring(comment.lastIndexOf('"') + 1))
                        .or(() -> DumpRates.in(Objects.toString(link.group(7), "")))
                        .or(() -> DumpRates.ofOptions(link.group(6).toLowerCase(Locale.ROOT))),
                guid(link.group(2)),
                hasLid ? Integer.parseInt(lids.group(1)) : DiscoveredFabric.UNSTATED_LID,
                hasLid ? Integer.parseInt(lids.group(2)) : 0,
                place));
    }

    /** Rows name ports, not nodes: a switch is as large as its highest row, and each port of an adapter stands alone. */
    private void row(Matcher row, SourceLocation place) {
        boolean isSwitch = row.group(1).equalsIgnoreCase("SW");
        boolean isCabled = row.group(7) != null;
        DumpEntries.NodePort own = socket(row, 3);
        int lid = Integer.parseInt(row.group(2));
        String description = IntStream.rangeClosed(11, 14)
                .mapToObj(row::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("")
                .strip();
        if ((isSwitch || isCabled)
                && listing.node(own.node()).map(DiscoveredFabric.Device::ports).orElse(-1) < own.port()) {
            Optional<Long> guid = guid(row.group(4));
            listing.put(
                    own.node(),
                    new DiscoveredFabric.Device(
                            isSwitch,
                            guid.filter(any -> isSwitch),
                            guid.filter(any -> !isSwitch),
                            description,
                            own.port(),
                            0,
                            lid,
                            0,
                            place));
        }
        if (isCabled) {
            listing.add(new DumpEntries.PortEntry(
                    own, socket(row, 9), DumpRates.in(row.group(5) + row.group(6)), guid(row.group(4)), lid, 0, place));
        }
    }

    private static DumpEntries.NodePort socket(Matcher row, int portGroup) {
        return new DumpEntries.NodePort(
                NodeIdentities.format(Long.parseUnsignedLong(row.group(portGroup + 1), 16)),
                Integer.parseInt(row.group(portGroup)));
    }
}
