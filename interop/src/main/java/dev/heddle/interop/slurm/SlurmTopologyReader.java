package dev.heddle.interop.slurm;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.TextFiles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines of a topology.conf for the tree plug-in, as topology.conf(5) describes them. */
final class SlurmTopologyReader {
    static final int MAX_NAME = 64;

    private static final String NAME = "SwitchName";
    private static final String NODES = "Nodes";
    private static final String SWITCHES = "Switches";
    private static final String SPEED = "LinkSpeed";
    private static final List<String> KEYS = List.of(NAME, NODES, SWITCHES, SPEED);
    private static final Pattern SETTING = Pattern.compile(" ?(\\w++) ?= ?(?:\"([^\"]*+)\"|(?!\\w++=)(\\S++))");

    private final Diagnostics diagnostics;
    private final LineErrors errors;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private int namesLeft = SlurmHostList.MAX_NAMES;
    private boolean includesOthers;

    record Entry(String name, List<String> nodes, List<String> switches, SourceLocation place) {}

    SlurmTopologyReader(Diagnostics diagnostics, LineErrors errors) {
        this.diagnostics = diagnostics;
        this.errors = errors;
    }

    /** By name. A backslash continues a line. */
    Map<String, Entry> read(SourceText source) {
        StringBuilder statement = new StringBuilder();
        List<SourceLocation> lines = source.lines().toList();
        for (int first = 0, line = 0; line < lines.size(); line++) {
            String text = TextFiles.words(lines.get(line).text().split("#", 2)[0]);
            statement.append(text, 0, text.length() - (text.endsWith("\\") ? 1 : 0));
            if (!text.endsWith("\\") || line == lines.size() - 1) {
                read(statement.toString().strip(), lines.get(first));
                statement.setLength(0);
                first = line + 1;
            } else if (line + 1 < lines.size() && lines.get(line + 1).column() > 1) {
                statement.append(' ');
            }
        }
        return entries;
    }

    /** Whether switches may be defined in other files. */
    boolean includesOthers() {
        return includesOthers;
    }

    private void read(String statement, SourceLocation place) {
        if (statement.toLowerCase(Locale.ROOT).startsWith("include ")) {
            includesOthers = true;
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    place,
                    "Heddle does not follow `Include`, so it cannot tell whether all switches are defined and joined",
                    "check the files joined into one");
        } else if (!statement.isEmpty()) {
            define(settings(TextFiles.words(statement), place), place);
        }
    }

    /** Those before the first mistake. */
    private Map<String, String> settings(String statement, SourceLocation place) {
        Map<String, String> settings = new HashMap<>();
        Matcher setting = SETTING.matcher(statement);
        for (int at = 0; at < statement.length(); at = setting.end()) {
            if (!setting.region(at, statement.length()).lookingAt()) {
                refuse(
                        place,
                        "`" + statement.substring(at).strip() + "` is no `Key=value`",
                        "a list has no spaces, and a comment starts with #");
                break;
            }
            Optional<String> key =
                    KEYS.stream().filter(setting.group(1)::equalsIgnoreCase).findFirst();
            if (key.isEmpty() || key.get().equals(NAME) != (at == 0)) {
                refuse(
                        place,
                        key.isEmpty()
                                ? "Slurm's tree has no key `" + setting.group(1) + "`"
                                : "a line has one `SwitchName`, at its start",
                        key.isEmpty() ? Spelling.hint(setting.group(1), KEYS) : "");
                break;
            }
            if (settings.put(key.get(), Objects.toString(setting.group(2), setting.group(3))) != null) {
                diagnostics.report(
                        Rule.IMPORT_CAVEAT,
                        place,
                        "`" + key.get() + "` is given twice, and only the last counts",
                        "join the lists with a comma");
            }
        }
        return settings;
    }

    private void define(Map<String, String> settings, SourceLocation place) {
        String name = settings.get(NAME);
        if (name == null) {
            return;
        }
        Entry other = entries.putIfAbsent(
                name, new Entry(name, names(settings, NODES, place), names(settings, SWITCHES, place), place));
        if (other != null) {
            refuse(
                    place,
                    "there is already a switch `" + name + "`",
                    "the other is on line " + other.place().line());
        } else if (name.length() > MAX_NAME || name.contains(" ")) {
            refuse(place, "a switch's name is one word of at most " + MAX_NAME + " characters", "");
        } else if (settings.containsKey(NODES) && settings.containsKey(SWITCHES)) {
            refuse(place, "a switch has `Nodes` or `Switches`, not both", "put the nodes under a leaf of their own");
        } else if (!settings.getOrDefault(SPEED, "1").matches("(?i)\\d+k?|0x\\p{XDigit}+|unlimited|infinite")) {
            refuse(place, "`LinkSpeed` is a whole number without a unit", "");
        }
    }

    private List<String> names(Map<String, String> settings, String key, SourceLocation place) {
        try {
            List<String> names = SlurmHostList.expand(settings.getOrDefault(key, ""), namesLeft);
            namesLeft -= names.size();
            return names;
        } catch (IllegalArgumentException e) {
            refuse(
                    place,
                    "the list of `" + key + "` cannot be read: " + e.getMessage(),
                    "write it as in `n[001-016,020],login1`");
            return List.of();
        }
    }

    private void refuse(SourceLocation place, String message, String hint) {
        errors.add(Rule.BAD_SLURM_TOPOLOGY, place, message, hint);
    }
}
