package dev.heddle.rule;

/** Abandons the part of a configuration whose error has just been reported; {@link Site#attempt} catches it. */
public final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Rejected() {
        super(null, null, false, false);
    }
}
