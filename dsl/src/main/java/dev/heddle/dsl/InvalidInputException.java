package dev.heddle.dsl;

/** Ends a command whose input has errors. They have been shown to the user already. */
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
