package dev.heddle.api;

import dev.heddle.dsl.diagnostic.Diagnostic;

/** A broken rule. */
public final class Finding {
    private final Diagnostic diagnostic;

    Finding(Diagnostic diagnostic) {
        this.diagnostic = diagnostic;
    }

    /** Such as {@code credit-loop}. */
    public String rule() {
        return diagnostic.rule().toString();
    }

    /** Otherwise it is a warning. */
    public boolean isError() {
        return diagnostic.isError();
    }

    /** Empty for a built model, whose messages name the place in its configuration. */
    public String file() {
        return diagnostic.place().source().name();
    }

    /** From 1. */
    public int line() {
        return diagnostic.place().line();
    }

    /** From 1. */
    public int column() {
        return diagnostic.place().column();
    }

    public String message() {
        return diagnostic.fullMessage();
    }

    @Override
    public String toString() {
        return (file().isEmpty() ? "" : diagnostic.place() + ": ") + diagnostic.severity() + "[" + rule() + "]: "
                + message();
    }
}
