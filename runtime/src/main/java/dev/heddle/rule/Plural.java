package dev.heddle.rule;

/** Counts in messages. */
public final class Plural {
    private Plural() {}

    /** Such as "1 run", "3 runs" or "2 searches". */
    public static String of(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }
}
