package dev.heddle.dsl.syntax;

import java.util.List;

/** The three kinds of bracket. */
public final class Brackets {
    private static final List<String> OPENERS = List.of("(", "[", "{");
    private static final List<String> CLOSERS = List.of(")", "]", "}");

    private Brackets() {}

    public static boolean opens(String token) {
        return OPENERS.contains(token);
    }

    public static boolean closes(String token) {
        return CLOSERS.contains(token);
    }

    static String closerOf(String opener) {
        return CLOSERS.get(OPENERS.indexOf(opener));
    }
}
