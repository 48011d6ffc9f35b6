package dev.heddle.dsl.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The keywords that begin a statement, by the kind of block that they may stand in. */
public final class StatementKeywords {
    public static final String TOP = "";

    /** After these a statement must go on. */
    public static final Set<String> CONTINUING = Set.of(
            "=", "+", "-", "*", "/", "..", ":", ",", "--", "<", "<=", ">", ">=", "==", "!=", ".", "on", "extends", "in",
            "step", "fail", "repair", "degrade", "to", "because");
    /** What a fault can strike. There they begin no statement. */
    public static final List<String> PARTS = List.of("link", "switch", "host", "rack");

    /** What `random` can draw. */
    public static final List<String> DRAWN = List.of("links", "switches", "hosts");

    public static final List<String> ACTIONS = List.of("fail", "repair", "degrade");

    private static final Map<String, List<String>> BY_BLOCK = Map.of(
            TOP,
            List.of(
                    "import",
                    "param",
                    "fabric",
                    "qos",
                    "policy",
                    "parts",
                    "faults",
                    "experiment",
                    "layout",
                    "queue",
                    "suppress"),
            "layout",
            List.of("rack", "cables", "switches", "hosts", "sweep", "expect", "suppress"),
            "faults",
            List.of("at", "random", "suppress"),
            "fabric",
            List.of("switches", "hosts", "links", "switch", "host", "link", "for", "suppress"),
            "for",
            List.of("link", "for"),
            "qos",
            List.of("lane", "level", "arbitration", "threshold", "suppress"),
            "policy",
            List.of("partition", "application", "suppress"),
            "parts",
            List.of("switch", "adapter", "transceiver", "cable", "suppress"),
            "queue",
            List.of("sweep", "expect", "suppress"),
            "experiment",
            List.of("traffic", "job", "sweep", "expect", "suppress"));

    private static final Set<String> BEGINNING =
            BY_BLOCK.values().stream().flatMap(List::stream).collect(Collectors.toUnmodifiableSet());

    private StatementKeywords() {}

    public static SortedSet<String> all() {
        return new TreeSet<>(BEGINNING);
    }

    public static boolean isKeyword(String word) {
        return BEGINNING.contains(word);
    }

    /** Blocks that hold settings only have none. */
    public static List<String> in(String block) {
        return BY_BLOCK.getOrDefault(block, List.of());
    }

    static boolean takesSettings(String block) {
        return !block.equals(TOP) && !block.equals("for") && !block.equals("parts");
    }

    /** How a statement is written, as a hint; empty for a word that is no keyword. */
    static String form(String keyword) {
        return isKeyword(keyword)
                ? "the form is `" + Keyword.of(keyword).orElseThrow().form() + "`"
                : "";
    }

    /** Where a keyword may stand, in words. */
    static String home(String keyword) {
        String block = BY_BLOCK.keySet().stream()
                .sorted()
                .filter(candidate -> in(candidate).contains(keyword))
                .findFirst()
                .orElseThrow();
        return block.equals(TOP) ? "outside any block" : "directly inside `" + block + "`";
    }
}
