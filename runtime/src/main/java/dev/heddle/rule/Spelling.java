package dev.heddle.rule;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Suggests what a misspelt word was meant to be. */
public final class Spelling {
    private static final int MAX_LISTED = 20;
    private static final int MAX_WORD = 64;

    private Spelling() {}

    /** The nearest of the known words, or else the list of them. */
    public static String hint(String word, Collection<String> known) {
        return suggest(word, known).orElseGet(() -> choices(known));
    }

    public static Optional<String> suggest(String word, Collection<String> known) {
        return nearest(word, known).map(near -> "did you mean `" + near + "`?");
    }

    public static String choices(Collection<String> known) {
        if (known.isEmpty()) {
            return "";
        }
        return known.stream()
                .limit(MAX_LISTED)
                .collect(joining(", ", "choose from: ", known.size() > MAX_LISTED ? ", ..." : ""));
    }

    /** The first of the closest words, if at most a third of its letters differ. */
    public static Optional<String> nearest(String word, Collection<String> known) {
        if (word.length() > MAX_WORD) {
            return Optional.empty();
        }
        String typed = word.toLowerCase(Locale.ROOT);
        ToIntFunction<String> distance = candidate -> distance(typed, candidate.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(candidate -> distance.applyAsInt(candidate) <= Math.max(word.length(), candidate.length()) / 3)
                .min(Comparator.comparingInt(distance));
    }

    /** Edits between two words, a swap of neighbours counting as one (optimal string alignment). */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int substituted = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(substituted, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
