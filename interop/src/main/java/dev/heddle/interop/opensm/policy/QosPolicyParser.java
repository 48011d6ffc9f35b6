package dev.heddle.interop.opensm.policy;

import static java.util.Objects.requireNonNull;

import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.rule.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the nested sections of a qos-policy.conf, and the tags in them. As in OpenSM, a statement may span lines, and a line may hold several. */
final class QosPolicyParser {
    static final String CONSEQUENCE = "OpenSM runs without any QoS policy";
    static final String ULPS = "qos-ulps";

    /** What each section may hold. A tag ends in a colon here. */
    private static final Map<String, List<String>> CONTENTS = Map.ofEntries(
            Map.entry("", List.of(ULPS, "port-groups", "qos-setup", "qos-levels", "qos-match-rules")),
            Map.entry(
                    ULPS,
                    List.of(
                            "default:",
                            "sdp:",
                            "rds:",
                            "iser:",
                            "ipoib:",
                            "sdp,port-num",
                            "rds,port-num",
                            "iser,port-num",
                            "ipoib,pkey",
                            "srp,target-port-guid",
                            "any,service-id",
                            "any,pkey",
                            "any,target-port-guid",
                            "any,source-port-guid",
                            "any,source-target-port-guid")),
            Map.entry("port-groups", List.of("port-group")),
            Map.entry(
                    "port-group",
                    List.of("name:", "use:", "port-guid:", "port-name:", "pkey:", "partition:", "node-type:")),
            Map.entry("qos-setup", List.of("vlarb-tables", "sl2vl-tables")),
            Map.entry("vlarb-tables", List.of("vlarb-scope")),
            Map.entry("vlarb-scope", List.of("group:", "across:", "vlarb-high:", "vlarb-low:", "vl-high-limit:")),
            Map.entry("sl2vl-tables", List.of("sl2vl-scope")),
            Map.entry(
                    "sl2vl-scope",
                    List.of("group:", "across:", "across-from:", "across-to:", "from:", "to:", "sl2vl-table:")),
            Map.entry("qos-levels", List.of("qos-level")),
            Map.entry(
                    "qos-level",
                    List.of(
                            "name:",
                            "use:",
                            "sl:",
                            "mtu-limit:",
                            "rate-limit:",
                            "packet-life:",
                            "path-bits:",
                            "pkey:")),
            Map.entry("qos-match-rules", List.of("qos-match-rule")),
            Map.entry(
                    "qos-match-rule",
                    List.of(
                            "use:",
                            "qos-class:",
                            "qos-level-name:",
                            "source:",
                            "destination:",
                            "service-id:",
                            "pkey:")));

    /** From any of these to the end of its line, OpenSM reads digits as text. */
    private static final Set<String> TEXT_TAGS =
            Set.of("name:", "use:", "qos-level-name:", "partition:", "port-name:", "source:", "destination:");

    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile("\"[^\"\\n]*+\"|#[^\\n]*+");

    /** A quoted text, which hides what it holds; or a tag, the start of a rule of qos-ulps, or a section's start or end. */
    private static final Pattern KEYWORD = Pattern.compile("\"[^\"\\n]*+\"|(?<![\\w/-])([A-Za-z][\\w-]*+[ \\t]*+:"
            + "|(?i:any|sdp|rds|iser|srp|ipoib)[ \\t]*+,[ \\t]*+[a-z-]++|(?:end-)?(?:"
            + CONTENTS.keySet().stream()
                    .filter(name -> !name.isEmpty())
                    .sorted()
                    .collect(Collectors.joining("|")) + ")(?![\\w-]))");

    /** A section with its entries, or a tag with its value. */
    record Entry(String keyword, String value, SourceLocation place, List<Entry> entries) {
        Stream<Entry> all(String wanted) {
            return entries.stream().filter(entry -> entry.keyword.equals(wanted));
        }
    }

    private final PolicyText file;
    private final Deque<Entry> open = new ArrayDeque<>();

    private int lastLineOfText;

    private QosPolicyParser(PolicyText file) {
        this.file = file;
    }

    /** The whole file, as a section without a keyword. */
    static Entry parse(PolicyText file) {
        return new QosPolicyParser(file).parse();
    }

    private Entry parse() {
        String text = file.source.text();
        String code = file.without(QUOTED_OR_COMMENT, found -> found.startsWith("#"));
        int lastComment = text.indexOf('#', text.lastIndexOf('\n') + 1);
        if (lastComment >= 0 && code.charAt(lastComment) == ' ') {
            file.badlySaved(
                    file.source.place(lastComment, 1),
                    "no line break follows this comment",
                    "add one at the end of the file");
        }
        Entry root = new Entry("", "", file.source.place(0, 0), new ArrayList<>());
        open.push(root);
        List<MatchResult> keywords = keywords(code);
        requireBlank(
                code, 0, keywords.isEmpty() ? code.length() : keywords.get(0).start());
        for (int i = 0; i < keywords.size(); i++) {
            read(
                    keywords.get(i),
                    code,
                    i + 1 < keywords.size() ? keywords.get(i + 1).start() : code.length());
            file.rejectIfRefused();
        }
        if (open.size() > 1) {
            file.refuse(
                    open.element().place(),
                    "this section has no end",
                    "add `end-" + open.element().keyword() + "`");
        }
        file.rejectIfRefused();
        return root;
    }

    private static List<MatchResult> keywords(String code) {
        List<MatchResult> found = new ArrayList<>();
        Matcher keyword = KEYWORD.matcher(code);
        for (int from = 0; keyword.find(from); ) {
            if (keyword.group(1) != null) {
                found.add(keyword.toMatchResult());
            }
            from = keyword.group().matches("use[ \\t]*:") ? lineEnd(code, keyword.end()) : keyword.end();
        }
        return found;
    }

    private static int lineEnd(String code, int from) {
        return code.indexOf('\n', from) < 0 ? code.length() : code.indexOf('\n', from);
    }

    private void read(MatchResult found, String code, int valueEnd) {
        Entry section = open.element();
        String written = found.group().replaceAll("[ \\t]", "");
        String keyword = section.keyword().equals(ULPS) && written.matches("\\w+[,:].*")
                ? written.toLowerCase(Locale.ROOT)
                : written;
        SourceLocation place = file.source.place(found.start(), found.group().length());
        List<String> allowed = requireNonNull(CONTENTS.get(section.keyword()));
        if (keyword.equals("end-" + section.keyword())) {
            if (open.pop().entries().isEmpty() && List.of(ULPS, "port-groups").contains(section.keyword())) {
                file.refuse(section.place(), "this section is empty", "remove it");
            }
            requireBlank(code, found.end(), valueEnd);
        } else if (!allowed.contains(keyword)) {
            file.refuse(
                    place,
                    "`%s` cannot stand %s"
                            .formatted(
                                    written, open.size() == 1 ? "outside a section" : "in `" + section.keyword() + "`"),
                    Spelling.hint(
                            written,
                            Stream.concat(
                                            allowed.stream(),
                                            Stream.of("end-" + section.keyword())
                                                    .filter(any -> open.size() > 1))
                                    .toList()));
        } else if (CONTENTS.containsKey(keyword)) {
            open.push(new Entry(keyword, "", place, new ArrayList<>()));
            section.entries().add(open.element());
            requireBlank(code, found.end(), valueEnd);
        } else {
            section.entries().add(tag(keyword, code.substring(found.end(), valueEnd), place));
        }
    }

    private Entry tag(String keyword, String value, SourceLocation place) {
        if (value.isBlank()) {
            file.refuse(place, "this has no value", "");
        } else if (TEXT_TAGS.contains(keyword)) {
            lastLineOfText = place.line();
        } else if (place.line() == lastLineOfText && !keyword.equals("node-type:")) {
            file.refuse(place, "a number follows a name on its line", "begin a new line here");
        }
        return new Entry(
                keyword,
                value.strip(),
                place.part(0, place.length() + value.stripTrailing().length()),
                List.of());
    }

    private void requireBlank(String code, int from, int to) {
        Matcher word = Pattern.compile("\\S+").matcher(code).region(from, to);
        if (word.find()) {
            file.refuse(
                    file.source.place(word.start(), word.group().length()),
                    "`" + word.group() + "` is no keyword here",
                    Spelling.hint(
                            word.group(),
                            requireNonNull(CONTENTS.get(open.element().keyword()))));
        }
    }
}
