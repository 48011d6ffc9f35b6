package dev.heddle.dsl.syntax;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The keywords that begin a statement, by the kind of block that they may stand in. */
public final class Keywords {
    static final String TOP = "";
    /** What a fault can strike. There they begin no statement. */
    static final Set<String> PARTS = Set.of("link", "switch", "host", "rack");

    static final Set<String> ACTIONS = Set.of("fail", "repair", "degrade");

    private static final Map<String, List<String>> BY_BLOCK = Map.of(
            TOP,
            List.of("import", "param", "fabric", "qos", "faults", "experiment", "layout", "queue"),
            "layout",
            List.of("rack", "cables", "switches", "hosts", "sweep", "expect"),
            "faults",
            List.of("at", "random"),
            "fabric",
            List.of("switches", "hosts", "links", "switch", "host", "link", "for"),
            "for",
            List.of("link", "for"),
            "qos",
            List.of("lane", "level", "arbitration", "threshold"),
            "queue",
            List.of("sweep", "expect"),
            "experiment",
            List.of("traffic", "sweep", "expect"));

    private static final Map<String, String> FORMS = Map.ofEntries(
            Map.entry("import", "import \"other.fabric\""),
            Map.entry("param", "param name = value"),
            Map.entry("fabric", "fabric Name { ... }"),
            Map.entry("experiment", "experiment Name on Fabric { ... }"),
            Map.entry("layout", "layout Name on Fabric { ... }"),
            Map.entry("rack", "rack { ... }"),
            Map.entry("cables", "cables { ... }"),
            Map.entry("qos", "qos Name { ... }"),
            Map.entry("queue", "queue Name { ... }"),
            Map.entry("faults", "faults Name on Fabric { ... }"),
            Map.entry("at", "at 3000 cycles fail link 33 -- 34"),
            Map.entry("random", "random links { count = 2 }"),
            Map.entry("hosts", "hosts { ... }"),
            Map.entry("lane", "lane Name = 0"),
            Map.entry("level", "level Name = 0 on Lane { ... }"),
            Map.entry("arbitration", "arbitration { ... }"),
            Map.entry("threshold", "threshold on Lane = static(8 packets)"),
            Map.entry("switches", "switches { ... }"),
            Map.entry("links", "links { ... }"),
            Map.entry("switch", "switch leaf[4]"),
            Map.entry("host", "host node[32]"),
            Map.entry("link", "link node[0] -- leaf[0]"),
            Map.entry("for", "for i in 0..7 { ... }"),
            Map.entry("traffic", "traffic Name { ... }"),
            Map.entry("sweep", "sweep name = [1, 2, 4]"),
            Map.entry("expect", "expect latency.mean < 80 cycles"));

    private Keywords() {}

    public static SortedSet<String> all() {
        return new TreeSet<>(FORMS.keySet());
    }

    static boolean isKeyword(String word) {
        return FORMS.containsKey(word);
    }

    /** Blocks that hold settings only have none. */
    static List<String> in(String block) {
        return BY_BLOCK.getOrDefault(block, List.of());
    }

    static boolean takesSettings(String block) {
        return !block.equals(TOP) && !block.equals("for");
    }

    /** How a statement is written, as a hint; empty for a word that is no keyword. */
    static String form(String keyword) {
        return isKeyword(keyword) ? "the form is `" + FORMS.get(keyword) + "`" : "";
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
