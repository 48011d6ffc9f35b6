package dev.heddle.dsl.syntax;

import java.util.List;

/** The three kinds of bracket. */
final class Brackets {
    private static final List<String> OPENERS = List.of("(", "[", "{");
    private static final List<String> CLOSERS = List.of(")", "]", "}");

    private Brackets() {}

    static boolean opens(String token) {
        return OPENERS.contains(token);
    }

    static boolean closes(String token) {
        return CLOSERS.contains(token);
    }

    static String closerOf(String opener) {
        return CLOSERS.get(OPENERS.indexOf(opener));
    }
}
